#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '@/lib/errors';
import { EXIT } from './exit-codes';
import { loadCommand } from './program';
import { Interrupted } from './stop-signals';
import { flushed, lostOutput, tell } from './terminal';

// Node 22 and later can keep what they compile, which shortens each later start.
(
  process.getBuiltinModule('node:module') as { enableCompileCache?: () => void }
).enableCompileCache?.();

const exitCode = await run(process.argv.slice(2)).catch((error: unknown) => {
  // Commander has printed its own message.
  if (error instanceof CommanderError || error instanceof Interrupted) return error.exitCode;
  if (!(error instanceof InputError)) throw error;
  tell(`error: ${error.message}`);
  return EXIT.error;
});
if (exitCode !== undefined) {
  await flushed();
  const lost = lostOutput();
  if (lost) tell(`error: The output could not be written (${lost.message}).`);
  process.exit(lost ? EXIT.error : exitCode);
}

/** The page has no exit code, since it runs until it is stopped. */
async function run(argv: string[]): Promise<number | undefined> {
  const [first = '', ...rest] = argv;
  if (first === '--cli') return (await import('./official/run')).run(rest);
  const loaded = await loadCommand(first);
  if (loaded) return loaded.module.run(loaded.command, rest);
  await (await import('./ui')).runUi(argv);
  return undefined;
}
