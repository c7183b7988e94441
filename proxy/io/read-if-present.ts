import { readdirSync, readFileSync } from 'node:fs';

// For files and folders that may be missing or unreadable: any error gives an empty result.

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
