import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile } from './replace-file';
import { PRIVATE_FILE, writeState } from './state-folder';

/** The token is kept, so that a browser which has seen the link once stays signed in. */
export function loadToken(home: string): string {
  if (process.env.MCP_INSPECT_TOKEN) return process.env.MCP_INSPECT_TOKEN;
  const path = join(home, 'token');
  return writeState(home, () => {
    const kept = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
    if (kept) return kept;
    const token = randomBytes(24).toString('base64url');
    replaceFile(path, `${token}\n`, PRIVATE_FILE);
    return token;
  });
}
