import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { entryFileOf } from '@/proxy/launch/entry-file';
import type { FailedStart } from '../hint';

const SOURCE_ENDINGS = ['.ts', '.tsx', '.mts', '.js', '/index.ts', '/index.js'];
const IMPORTER =
  / imported from (.+?)(?: Did you mean.*)?$|^Require stack:\n- (.+)$|^(file:\S+):\d+$/m;

/** The file whose import failed. Falls back to the entry file, and then to index.js in the cwd. */
export function importerIn({ output, launch }: FailedStart): string {
  const [, imported, required, url] = IMPORTER.exec(output) ?? [];
  const named = imported ?? required ?? url;
  if (named === undefined)
    return entryFileOf(launch, /\.[mc]?[jt]s$/i) ?? join(launch.cwd, 'index.js');
  return named.startsWith('file:///') ? pathOf(named) : named;
}

/** A long line of output is cut short, perhaps in the middle of an escape. */
function pathOf(url: string): string {
  try {
    return fileURLToPath(url);
  } catch {
    return url;
  }
}

/** Splits `@scope/name/rest` into `@scope/name` and `/rest`. */
export function splitSpecifier(specifier: string): [name: string, subpath: string] {
  const [name = specifier] = /^(?:@[^/]*\/)?[^/]+/.exec(specifier) ?? [];
  return [name, specifier.slice(name.length)];
}

/** Whether tsx would find a file for an import of this path, which has no extension. */
export function isSource(path: string): boolean {
  return SOURCE_ENDINGS.some((ending) => existsSync(path + ending));
}

export function isDependency(path: string): boolean {
  return /[\\/]node_modules[\\/]/.test(path);
}
