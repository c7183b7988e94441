import type { Command } from 'commander';
import { msg } from '@/lib/i18n/text';
import { readItems } from '@/lib/protocol/items';
import { didYouMean } from '@/lib/text/near-match';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { JSON_HELP, printOutcome } from '../outcome';
import { tellLocalized } from '../terminal';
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
  return withServer({ ...invocation, about: uri }, async (driver) => {
    const exitCode = printOutcome(
      await driver.request('resources/read', { uri }),
      invocation.flags,
    );
    if (exitCode === EXIT.ok) return exitCode;
    const items = readItems('resources', [await driver.list('resources').catch(() => ({}))]);
    const meant = items.find(({ name, address }) => name === uri && address !== uri)?.address;
    const hint = meant
      ? msg`That is a name. Its URI is ${meant}`
      : didYouMean(
          uri,
          items.map(({ address }) => address),
        );
    if (hint) tellLocalized(hint.trim());
    return exitCode;
  });
}
