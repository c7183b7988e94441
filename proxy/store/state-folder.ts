import { mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';

export const PRIVATE_FILE = 0o600;
const PRIVATE_FOLDER = 0o700;

export function stateFolder(): string {
  return resolve(process.env.MCP_INSPECT_HOME || join(homedir(), '.mcp-inspect'));
}

export function tracesFolder(home: string): string {
  return join(home, 'traces');
}

export function createPrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: PRIVATE_FOLDER });
}

/** Creates the folder and runs `write`. Any failure becomes an error that tells the user the fix. */
export function writeState<T>(folder: string, write: () => T): T {
  try {
    createPrivateFolder(folder);
    return write();
  } catch (error) {
    throw cannotWriteTo(folder, error);
  }
}

export function cannotWriteTo(folder: string, error: unknown): InputError {
  return new InputError(
    msg`Cannot write to ${folder} (${messageOf(error)}). Set MCP_INSPECT_HOME to a folder that you can write to.`,
  );
}
