import type { Command } from 'commander';
import { compareLists, type Change } from '@/lib/diff/lists';
import { InputError } from '@/lib/errors';
import { LIST_KINDS, type Lists } from '@/lib/protocol/lists';
import type { ServerSpec } from '@/lib/target/spec';
import { dataFileKindOf } from '@/lib/target/target';
import { alignColumns, styled, type Line } from '@/lib/text/styled';
import { formatCount } from '@/lib/text/units';
import { Failure } from '@/proxy/driver/failure';
import { wordsOfTarget } from '@/proxy/launch/target-words';
import { decliningAnswerer } from '../answers';
import { withDriver } from '../with-driver';
import { EXIT } from '../exit-codes';
import { defineCommon, usageOf, type CommonFlags } from '../invocation';
import { listsOfTrace } from '../recorded-lists';
import { specFrom } from '../server-spec';
import { print, printJson, tell, tellDiagnosis } from '../terminal';

export function define(command: Command): void {
  defineCommon(command, 'print the changes as JSON', [
    'released.jsonl server.ts',
    'https://example.com/mcp server.py',
    '"npx -y my-server@1" "node build/index.js"',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const targets = argv.includes('--') ? [] : command.parse(argv, { from: 'user' }).args;
  const flags = command.opts<CommonFlags>();
  if (targets.length !== 2 || flags.demo || flags.config !== undefined) {
    throw new InputError(
      `diff takes two targets, the older first. Put a command in quotes.\n${usageOf(command)}`,
    );
  }

  const sides: Lists[] = [];
  // List the servers in sequence, because two builds may need the same port or file.
  for (const target of targets) {
    try {
      const words = wordsOfTarget(target);
      const isTrace = dataFileKindOf(target) === 'trace' && words.length === 1;
      sides.push(
        isTrace
          ? listsOfTrace(target, LIST_KINDS)
          : await listsOfServer(await specFrom(words, flags, { allowsUnusedFlags: true }), flags),
      );
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      tell(`The ${sides.length === 0 ? 'first' : 'second'} server could not be listed.`);
      tellDiagnosis(error.diagnosis);
      return EXIT[error.kind];
    }
  }

  const changes = compareLists(sides[0] ?? {}, sides[1] ?? {});
  const breaking = changes.some((change) => change.breaking);
  const notCompared = LIST_KINDS.filter((kind) => sides.some((side) => !side[kind]));
  if (flags.json)
    printJson({ breaking, notCompared, changes: changes.map((change) => ({ ...change })) });
  else
    print([
      ...describe(changes),
      ...(notCompared.length > 0 ? [[`Not compared: ${notCompared.join(', ')}.`]] : []),
    ]);
  return breaking ? EXIT.failedCheck : EXIT.ok;
}

function listsOfServer(spec: ServerSpec, { trace }: CommonFlags): Promise<Lists> {
  return withDriver(
    spec,
    { trace, answer: decliningAnswerer('diff is not interactive.') },
    async (driver) =>
      Object.fromEntries(
        await Promise.all(LIST_KINDS.map(async (kind) => [kind, await driver.list(kind)] as const)),
      ),
  );
}

function describe(changes: Change[]): Line[] {
  if (changes.length === 0) return [['No changes.']];
  const breaking = changes.filter((change) => change.breaking).length;
  const rows = changes.map((change) => [
    change.breaking ? styled('red', 'BREAKING') : styled('green', 'safe'),
    `${change.kind} ${change.name}`,
    change.message,
  ]);
  return [
    ...alignColumns(rows),
    [],
    [`${formatCount(breaking, 'breaking change')}, ${changes.length - breaking} safe.`],
  ];
}
