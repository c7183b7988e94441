import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@/lib/errors';
import { replaceFile } from '@/proxy/io/replace-file';
import { PRIVATE_FILE, writeState } from './state-folder';

/** The token is kept, so that a browser which has seen the link once stays signed in. */
export function loadToken(home: string): string {
  if (process.env.MCP_INSPECT_TOKEN) return process.env.MCP_INSPECT_TOKEN;
  const path = join(home, 'token');
  const loaded = writeState(home, () => {
    const kept = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
    if (kept) return kept;
    const token = randomBytes(24).toString('base64url');
    replaceFile(path, `${token}\n`, PRIVATE_FILE);
    return token;
  });
  // A crash can leave zeros in a file, and bytes that are not UTF-8 all read alike. Both can be guessed.
  if (loaded.includes('\0') || loaded.includes('\uFFFD'))
    throw new InputError(
      `${path} is damaged, and was left as it is. Delete it to get a new token.`,
    );
  return loaded;
}
