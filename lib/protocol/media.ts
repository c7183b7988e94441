import { stringAt } from '@/lib/json/value';

const EXTENSIONS = {
  plain: 'txt',
  markdown: 'md',
  'octet-stream': 'bin',
  mpeg: 'mp3',
  jpeg: 'jpg',
};

/** The bare media type, if it is well formed. Safe to put in a `data:` URL. */
export function mediaType(declared: string | undefined): string | undefined {
  return /^\s*([\w.+-]+\/[\w.+-]+)\s*(?:;|$)/.exec(declared ?? '')?.[1]?.toLowerCase();
}

/** A name under which to save content: the end of its URI, with an extension for its type. */
export function fileNameFor(uri: string | undefined, declaredType: string | undefined): string {
  const lastSegment =
    uri
      ?.split(/[?#]/)[0]
      ?.split(/[/\\:]/)
      .at(-1) ?? '';
  const name = lastSegment.slice(-100).replace(/[^\p{L}\p{N}._-]/gu, '_') || 'content';
  if (/\.\w+$/.test(name)) return name;
  const subtype = /\/(?:x-)?([\w-]+)/.exec(mediaType(declaredType) ?? '')?.[1] ?? 'bin';
  return `${name}.${stringAt(EXTENSIONS, subtype) ?? subtype}`;
}

/** Undefined if the text is not base64. */
export function decodeBase64(data: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    const binary = atob(data);
    const bytes = new Uint8Array(binary.length);
    for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
    return bytes;
  } catch {
    return undefined;
  }
}
