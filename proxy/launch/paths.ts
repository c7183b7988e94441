import { homedir } from 'node:os';
import { dirname } from 'node:path';

/** No shell has seen what was typed into the connect form. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

/** The folder and those above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}
