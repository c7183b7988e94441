import type { Command } from 'commander';
import { defineCommon, parseInvocation } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineCommon(command, JSON_HELP, [
    'server.ts config://app',
    'users://7/profile --json -- uv run main.py',
  ]);
}

export function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation(command, argv, { required: ['URI'] });
  const [uri = ''] = invocation.operands;
  return withServer(invocation, async (driver) =>
    printOutcome(await driver.request('resources/read', { uri }), invocation.flags),
  );
}
