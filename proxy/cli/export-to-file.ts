import { closeSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { InputError, messageOf } from '@/lib/errors';
import { localize, msg, t } from '@/lib/i18n/text';
import { quoted } from '@/lib/text/plain';
import { alignColumns, styled } from '@/lib/text/styled';
import { formatCount } from '@/lib/text/units';
import type { MaskedSecret } from '@/lib/trace/secret-masker';
import { knownSecrets } from '@/proxy/configs/known-secrets';
import { exportTrace } from '@/proxy/store/export-trace';
import { PRIVATE_FILE, stateFolder } from '@/proxy/store/state-folder';
import type { Trace } from '@/proxy/store/trace';
import { print, tell, tellLocalized } from './terminal';

export interface ExportFlags {
  filter: string;
  export?: string;
  listSecrets?: boolean;
  mask?: string[];
  unmask?: string[];
}

/** Without `--export`, nothing is written, and only the secrets are listed. */
export async function exportToFile(trace: Trace, flags: ExportFlags): Promise<void> {
  const { filter, export: path, mask: added = [], unmask: released = [] } = flags;
  if (added.includes(''))
    throw new InputError(msg`--mask has an empty value. If it names a variable, set that first.`);
  const home = stateFolder();
  const sources = { home, known: knownSecrets(home) };
  const { pieces, summary } = await exportTrace(trace, { filter, added, released }, sources);
  if (path === undefined) while (!pieces.next().done);
  else write(path, pieces);

  const { events, masked, secrets } = summary;
  if (flags.listSecrets) printSecrets(secrets);
  warnOfLeftovers(secrets);
  if (path === undefined) return;
  const wrote = msg`Wrote ${formatCount(events, 'event')} to ${path}, with ${formatCount(masked, 'secret')} masked. Read it before you share it.`;
  tellLocalized(
    flags.listSecrets ? wrote : `${wrote} ${msg`--list-secrets shows what is masked.`}`,
  );
}

/** An export that fails leaves no file, which could pass for a whole one. */
function write(path: string, pieces: Iterable<string>): void {
  let file: number | undefined;
  try {
    file = openSync(path, 'wx', PRIVATE_FILE);
    try {
      for (const text of pieces) writeFileSync(file, text);
    } finally {
      closeSync(file);
    }
  } catch (error) {
    if (file !== undefined) rmSync(path, { force: true });
    if (error instanceof InputError) throw error;
    throw new InputError(
      msg`Cannot write to ${path} (${messageOf(error)}). Name a new file, in a folder that exists.`,
    );
  }
}

/** Prints the values themselves, so that the user can judge them and pass them to `--unmask`. */
function printSecrets(secrets: MaskedSecret[]): void {
  if (secrets.length === 0) tell(t`No secret was found.`);
  print(
    alignColumns(
      secrets.map(({ value, reason, masked }) => [
        localize(formatCount(masked, 'place')),
        styled('dim', localize(reason)),
        /[^\S ]| {2}|^ | $/.test(value) ? quoted(value, Infinity) : value,
      ]),
    ),
  );
}

/** Names no value, because the output of an export may go to a CI log. */
function warnOfLeftovers(secrets: MaskedSecret[]): void {
  for (const { reason, masked, kept } of secrets) {
    if (kept > 0)
      tell(
        t`A secret (${reason}) stays in ${formatCount(kept, 'place')}, as part of a name, a key, an id or a schema.`,
      );
    else if (masked === 0) tell(t`A value of --mask does not occur. Check its spelling.`);
  }
}
