import { readdirSync, readFileSync } from 'node:fs';

// A diagnosis looks at files that may be missing or closed to it, and then has one clue less.

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function textOf(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch {
    return '';
  }
}
