import { CommanderError } from 'commander';
import { InputError } from '@/lib/errors';
import { localize, t } from '@/lib/i18n/text';
import { EXIT } from './exit-codes';
import { applyExpectedLanguage, prepareLanguage, splitLeadingLanguage } from './language';
import { loadCommand } from './program';
import { Interrupted } from './stop-signals';
import { flushed, outputError, tell } from './terminal';

export async function main(argv: string[]): Promise<void> {
  const exitCode = await run(argv).catch((error: unknown) => {
    // Commander has printed its own message.
    if (error instanceof CommanderError || error instanceof Interrupted) return error.exitCode;
    if (!(error instanceof InputError)) throw error;
    applyExpectedLanguage();
    tell(t`error: ${localize(error.message)}`);
    return EXIT.error;
  });
  await flushed();
  const lost = outputError();
  if (lost) tell(t`error: The output could not be written (${lost.message}).`);
  // A command that succeeded still fails if its named trace was lost, which sets `process.exitCode`.
  process.exit(lost ? EXIT.error : exitCode || process.exitCode);
}

async function run(argv: string[]): Promise<number> {
  const [language, [first = '', ...rest]] = splitLeadingLanguage(argv);
  if (first === '--cli') return (await import('./official/run')).run(rest);
  await prepareLanguage(argv);
  const loaded = await loadCommand(first);
  if (loaded) return loaded.module.run(loaded.command, [...language, ...rest]);
  // The web inspector exits without waiting for its output to be read.
  await (await import('./ui')).runUi(argv);
  process.exit();
}
