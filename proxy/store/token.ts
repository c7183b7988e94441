import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { replaceFile } from '@/proxy/io/replace-file';
import { newSecret } from '@/proxy/secrets';
import { PRIVATE_FILE, writeState } from './state-folder';

/** The token is stored, so that a browser which has seen the link once stays signed in. */
export function loadToken(home: string): string {
  if (process.env.MCP_INSPECT_TOKEN) return process.env.MCP_INSPECT_TOKEN;
  const path = join(home, 'token');
  const loaded = writeState(home, () => {
    const stored = existsSync(path) ? readFileSync(path, 'utf8').trim() : '';
    if (stored) return stored;
    const token = newSecret();
    replaceFile(path, `${token}\n`, PRIVATE_FILE);
    return token;
  });
  // A token of zeros (left by a crash) or of invalid UTF-8 (all read as U+FFFD) is easy to guess.
  if (loaded.includes('\0') || loaded.includes('\uFFFD'))
    throw new InputError(
      msg`${path} is damaged, and was left as it is. Delete it to get a new token.`,
    );
  return loaded;
}
