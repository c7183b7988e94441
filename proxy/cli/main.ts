#!/usr/bin/env node
import { CommanderError } from 'commander';
import { InputError } from '@/lib/errors';
import { tell } from './terminal';
import { runUi } from './ui';

const USAGE_ERROR = 1;

// A closed terminal or pipe must not stop us before our servers have been stopped.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

try {
  await runUi(process.argv.slice(2));
} catch (error) {
  // Commander has printed its own message.
  if (error instanceof CommanderError) process.exit(error.exitCode);
  if (!(error instanceof InputError)) throw error;
  tell(`error: ${error.message}`);
  process.exit(USAGE_ERROR);
}
