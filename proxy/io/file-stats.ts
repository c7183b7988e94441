import { statSync, type Stats } from 'node:fs';

/** Undefined if the path leads nowhere, as one does that is missing, too long, or inside a file. */
export function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
