import type { Command } from 'commander';
import { promptSchema } from '@/lib/protocol/argument-schemas';
import { listedDefinition } from '@/proxy/driver/listed';
import { defineCommon, parseInvocation } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { tell } from '../terminal';
import { defineArguments, readArguments, type ArgumentFlags } from '../typed-arguments';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineArguments(command);
  defineCommon(command, JSON_HELP, [
    'server.ts review language=python',
    'review --json -- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation<ArgumentFlags>(command, argv, {
    required: ['NAME'],
    most: Infinity,
  });
  const {
    operands: [name = '', ...words],
    flags,
  } = invocation;
  const argumentsFor = await readArguments(words, flags);
  return withServer({ ...invocation, about: name }, async (driver) => {
    const args = argumentsFor(promptSchema(await listedDefinition(driver, 'prompts', name)));
    for (const [key, value] of Object.entries(args))
      if (typeof value !== 'string')
        tell(`A prompt's arguments are strings, and ${key} is not. It is sent all the same.`);
    return printOutcome(await driver.request('prompts/get', { name, arguments: args }), flags);
  });
}
