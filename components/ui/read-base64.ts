import { msg } from '@/lib/i18n/text';

export function readBase64(blob: Blob, name: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => {
      resolve(typeof reader.result === 'string' ? reader.result.replace(/^[^,]*,?/, '') : '');
    };
    reader.onerror = () => {
      reject(new Error(msg`${name} could not be read.`));
    };
    reader.readAsDataURL(blob);
  });
}
