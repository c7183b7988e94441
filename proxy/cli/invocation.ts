import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { serverFileIn } from '@/lib/target/target';
import { quoted } from '@/lib/text/plain';
import { wordsOfTarget } from '@/proxy/launch/target-words';
import { defineHelp, usageOf } from './help';
import { restoreSeparator, type Operands } from './lost-separator';
import { COMMAND_GOES_LAST, QUOTE_THE_SEPARATOR } from './separator-advice';
import { addServerOptions, type ServerFlags } from './server-options';

const TARGET_HELP = [
  msg`TARGET is a server's file, a URL, or a host's config. For a command, omit TARGET and end the line with -- and the command.`,
  QUOTE_THE_SEPARATOR,
].join(' ');

export interface CommonFlags extends ServerFlags {
  json?: boolean;
}

export interface Invocation<Flags = unknown> {
  /** Empty if an option names the server. */
  target: string[];
  operands: string[];
  flags: CommonFlags & Flags;
}

/** Call this after adding a command's own options, so that they come first in its help. */
export function defineCommon(command: Command, json: string | undefined, examples: string[]): void {
  if (json) command.option('--json', json);
  addServerOptions(command);
  defineHelp(command, {
    examples,
    note: command.usage().includes('TARGET') ? TARGET_HELP : undefined,
  });
}

export function usageError(command: Command, message: string): InputError {
  return new InputError(`${message}\n${usageOf(command)}`);
}

export function parseInvocation<Flags>(
  command: Command,
  given: string[],
  { required = [], most = required.length, isOptional = () => false }: Partial<Operands> = {},
): Invocation<Flags> {
  const argv = restoreSeparator(command, given, { required, most, isOptional });
  const cut = argv.includes('--') ? argv.indexOf('--') : argv.length;
  const child = argv.slice(cut + 1);
  const words = command.parse(argv.slice(0, cut), { from: 'user' }).args;
  const flags = command.opts<CommonFlags & Flags>();
  const isNamedByOption = flags.demo === true || flags.config !== undefined;
  const [first = ''] = words;
  // After a server file, the words after -- are its arguments. But a tool may be named like a file.
  const file = serverFileIn(first);
  const hasTargetWord =
    child.length > 0
      ? file !== undefined && (existsSync(file) || /^-/.test(child[0] ?? ''))
      : !isNamedByOption;

  if (hasTargetWord && words.length === 0)
    throw usageError(command, msg`Name a server: its file, its URL, or its command after --.`);
  const operands = words.slice(hasTargetWord ? 1 : 0);
  const [second = ''] = operands;
  if (
    hasTargetWord &&
    /^[\w-]+$/.test(first) &&
    existsSync(serverFileIn(second) ?? '') &&
    required.length > 0
  )
    throw usageError(
      command,
      msg`The server comes first: ${[command.name(), second, first].join(' ')}`,
    );
  const [missing, excess] = [required[operands.length], operands[most]];
  if (missing !== undefined) throw usageError(command, msg`${missing} is missing.`);
  if (excess !== undefined) {
    throw usageError(
      command,
      `${msg`${quoted(excess)} is one argument too many.`} ${COMMAND_GOES_LAST}`,
    );
  }
  return { target: hasTargetWord ? [...wordsOfTarget(first), ...child] : child, operands, flags };
}
