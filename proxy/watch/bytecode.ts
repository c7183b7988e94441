import { readdirSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';

/**
 * Python trusts cached bytecode if its source has the same size and was saved in the same second.
 * After two quick saves, the next start would run the first of them.
 */
export function removeBytecodeOf(source: string): void {
  const { dir, name, ext } = parse(source);
  if (ext.toLowerCase() !== '.py') return;
  const cache = join(dir, '__pycache__');
  try {
    for (const file of readdirSync(cache))
      if (file.startsWith(`${name}.`)) rmSync(join(cache, file));
  } catch {
    // There is no cache, or it is read-only, in which case the server cannot have written it.
  }
}
