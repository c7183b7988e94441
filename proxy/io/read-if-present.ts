import { readdirSync, readFileSync } from 'node:fs';

// A diagnosis reads files that may be missing or unreadable, so errors give an empty result.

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
