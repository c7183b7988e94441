import { statSync, type Stats } from 'node:fs';

/** Undefined on any error, such as a path that is missing, too long, or inside a file. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
