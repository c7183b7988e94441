import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { parse as parseEnvFile } from 'dotenv';
import { InputError } from '@/lib/errors';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import { PROTOCOL_CHOICES, type ProtocolChoice } from '@/lib/protocol/versions';
import { checkRuleId } from '@/lib/rules/table';
import { parseHeader, parseVariable } from '@/lib/target/pairs';
import type { ServerSpec, Target } from '@/lib/target/spec';
import type { TransportKind } from '@/lib/trace/events';
import { readTextFile } from '@/proxy/store/text-file';

export interface ServerFlags {
  env?: string[];
  envFile?: string[];
  cwd?: string;
  cleanEnv?: boolean;
  header?: string[];
  caFile?: string;
  insecure?: boolean;
  transport?: TransportKind;
  protocol?: ProtocolChoice;
  timeout?: number;
  silence?: string[];
  trace?: string;
}

const PROCESS_FLAGS = { env: '-e', envFile: '--env-file', cwd: '--cwd', cleanEnv: '--clean-env' };

export function addServerOptions(command: Command): Command {
  return command
    .optionsGroup('Server options:')
    .option(
      '-e, --env <KEY=VALUE>',
      "set a variable in the server's environment (repeatable)",
      collect,
    )
    .option('--env-file <file>', 'read variables from a .env file (repeatable)', collect)
    .option('--cwd <directory>', 'start the server in this directory')
    .option('--clean-env', 'pass on only the few variables that a desktop host would')
    .option('--header <"Name: value">', 'send an HTTP header (repeatable)', collect)
    .option('--ca-file <file>', 'also trust the certificates in this PEM file')
    .option('--insecure', "accept any certificate from the server's own origin")
    .addOption(
      new Option('--transport <kind>', 'use this transport, and try no other').choices([
        'stdio',
        'http',
        'sse',
      ]),
    )
    .addOption(
      new Option('--protocol <version>', 'protocol era or version (default: auto)').choices(
        PROTOCOL_CHOICES,
      ),
    )
    .option(
      '--timeout <ms>',
      'time to wait for each answer (default: 60000)',
      wholeNumber(1, MAX_TIMEOUT_MS),
    )
    .option('--silence <rule>', "keep a rule's problems out of sight (repeatable)", collect)
    .option('--trace <file>', 'record to this file, after any runs that it holds');
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${min} to ${max}.`);
  };
}

export function specFrom(target: Target, flags: ServerFlags): ServerSpec {
  checkFlagsFit(target, flags);
  const fromFiles = flags.envFile?.flatMap((file) =>
    Object.entries(parseEnvFile(readTextFile(file))),
  );
  const variables = [...(fromFiles ?? []), ...(flags.env ?? []).map(parseVariable)];
  return {
    // The file is where the user's shell finds it, whichever directory the server is to run in.
    target:
      target.kind === 'file' && flags.cwd ? { ...target, path: resolve(target.path) } : target,
    env: variables.length > 0 ? Object.fromEntries(variables) : undefined,
    cwd: flags.cwd && resolve(flags.cwd),
    cleanEnv: flags.cleanEnv,
    headers: flags.header && Object.fromEntries(flags.header.map(parseHeader)),
    caFile: flags.caFile && resolve(flags.caFile),
    insecure: flags.insecure,
    transport: flags.transport,
    protocol: flags.protocol,
    timeoutMs: flags.timeout,
    silenced: flags.silence?.flatMap((ids) => ids.split(/[,，]/)).map(checkRuleId),
  };
}

function checkFlagsFit(target: Target, flags: ServerFlags): void {
  const isUrl = target.kind === 'url';
  if (flags.transport && isUrl === (flags.transport === 'stdio')) {
    const needed = isUrl ? 'a file or a command' : "the server's URL";
    throw new InputError(`--transport ${flags.transport} needs ${needed} as the target.`);
  }
  const misplaced = Object.entries(PROCESS_FLAGS).find(([key]) => key in flags)?.[1];
  if (isUrl && misplaced) {
    throw new InputError(
      `${misplaced} is for a server that mcp-inspect starts, and the target is a URL. To send a credential, use --header.`,
    );
  }
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
