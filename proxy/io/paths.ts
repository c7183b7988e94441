import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

/** Expands a leading `~`, for paths that no shell has expanded, as in the connect form. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

/** The folder and those above it, nearest first. */
export function ancestors(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...ancestors(parent)];
}

/** The nearest folder, from this one upwards, that holds one of the names. */
export function nearestWith(folder: string, ...names: string[]): string | undefined {
  return ancestors(folder).find((above) => names.some((name) => existsSync(join(above, name))));
}
