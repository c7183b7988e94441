import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

/** Expands a leading `~`, which the connect form, hosts, cmd and Windows PowerShell leave as it is. */
export function expandHome(path: string): string {
  return path.replace(/^~(?=$|[\\/])/, homedir);
}

/** The absolute form of a path that the user typed. */
export function fullPath(typed: string): string {
  return resolve(expandHome(typed));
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
