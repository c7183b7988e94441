import type { Command } from 'commander';
import { stringifyJson } from '@/lib/json/text';
import { itemAskedFor, LISTS } from '@/lib/protocol/lists';
import { didYouMean } from '@/lib/text/near-match';
import { defineCommon, parseInvocation } from '../invocation';
import { readJsonOperand } from '../json-operand';
import { JSON_HELP, printOutcome } from '../outcome';
import { tellLocalized } from '../terminal';
import { withServer } from '../with-server';

const COMMON_METHODS = [
  ...Object.values(LISTS).map(({ method }) => method),
  ...'ping tools/call resources/read prompts/get completion/complete logging/setLevel'.split(' '),
];

export function define(command: Command): void {
  defineCommon(command, JSON_HELP, [
    'server.ts tools/list',
    `server.ts logging/setLevel '{"level":"debug"}'`,
    'server.py completion/complete "@params.json"',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation(command, argv, {
    required: ['METHOD'],
    most: 2,
    isOptional: (word) => /^(?:[{@]|-$)/.test(word),
  });
  const [method = '', given] = invocation.operands;
  const params = given === undefined ? undefined : await readJsonOperand(given, 'PARAMS_JSON');
  return withServer(
    { ...invocation, about: itemAskedFor(method, params)?.address },
    async (driver) => {
      const outcome = await driver.request(method, params);
      const exitCode = printOutcome(outcome, invocation.flags, (result) =>
        stringifyJson(result, 2),
      );
      const hint =
        outcome.error !== undefined &&
        !COMMON_METHODS.includes(method) &&
        didYouMean(method, COMMON_METHODS);
      if (hint) tellLocalized(hint.trim());
      return exitCode;
    },
  );
}
