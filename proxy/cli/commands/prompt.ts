import type { Command } from 'commander';
import { t } from '@/lib/i18n/text';
import { promptSchema } from '@/lib/protocol/argument-schemas';
import { listedDefinition } from '@/proxy/driver/listed';
import { defineCommon } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { tell } from '../terminal';
import { defineArguments, parseNamedCall } from '../typed-arguments';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineArguments(command);
  defineCommon(command, JSON_HELP, [
    'server.ts review language=python',
    'review --json -- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const { invocation, name, argumentsFor } = await parseNamedCall(command, argv, 'NAME');
  return withServer(invocation, async (driver) => {
    const args = argumentsFor(promptSchema(await listedDefinition(driver, 'prompts', name)));
    for (const [key, value] of Object.entries(args))
      if (typeof value !== 'string')
        tell(t`A prompt's arguments are strings, and ${key} is not. It is sent anyway.`);
    return printOutcome(
      await driver.request('prompts/get', { name, arguments: args }),
      invocation.flags,
    );
  });
}
