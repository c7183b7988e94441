import { fileURLToPath } from 'node:url';
import { name, version } from '@/package.json';

export const PRODUCT = { name, version };

/** A file of the installed package. This module is one folder deep, as source and as bundled. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../${path}`, import.meta.url));
}
