import type { Command } from 'commander';
import { stringifyJson } from '@/lib/json/text';
import { defineCommon, parseInvocation } from '../invocation';
import { readJsonOperand } from '../json-operand';
import { JSON_HELP, printOutcome } from '../outcome';
import { withServer } from '../with-server';

export function define(command: Command): void {
  defineCommon(command, JSON_HELP, [
    'server.ts tools/list',
    `server.ts logging/setLevel '{"level":"debug"}'`,
    'server.py completion/complete "@params.json"',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation(command, argv, { required: ['METHOD'], most: 2 });
  const [method = '', given] = invocation.operands;
  const params = given === undefined ? undefined : await readJsonOperand(given, 'PARAMS_JSON');
  return withServer(invocation, async (driver) =>
    printOutcome(await driver.request(method, params), invocation.flags, (result) =>
      stringifyJson(result, 2),
    ),
  );
}
