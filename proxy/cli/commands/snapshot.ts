import type { Command } from 'commander';
import { snapshotOf } from '@/lib/diff/snapshot';
import { msg } from '@/lib/i18n/text';
import { stringifyJson, terminalSafeJson } from '@/lib/json/text';
import { LIST_KINDS, type Lists } from '@/lib/protocol/lists';
import { dataFileKindOf } from '@/lib/target/target';
import { listsOfServer } from '../definitions';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { writeOutput } from '../output-file';
import { printJson } from '../terminal';
import { withServer } from '../with-server';

export function define(command: Command): void {
  command.option('--output <file>', msg`write the snapshot to this file, as UTF-8`);
  defineCommon(command, undefined, [
    'server.py --output baseline.json',
    'localhost:8000/mcp',
    '-- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation<{ output?: string }>(command, argv);
  const { output } = invocation.flags;
  const write = (lists: Lists): number => {
    const snapshot = snapshotOf(lists);
    if (output === undefined) printJson(snapshot);
    else writeOutput(output, msg`snapshot`, terminalSafeJson(stringifyJson(snapshot, 2)));
    return EXIT.ok;
  };
  const [first = ''] = invocation.target;
  if (dataFileKindOf(first) === 'trace')
    return write((await import('../recorded-lists')).listsOfTrace(first, LIST_KINDS));
  return withServer(invocation, async (driver) => write(await listsOfServer(driver)));
}
