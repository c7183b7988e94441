import type { Command } from 'commander';
import { compareLists, type Change } from '@/lib/diff/lists';
import { stableLists } from '@/lib/diff/snapshot';
import type { Texts } from '@/lib/diff/texts';
import { localize, msg, t } from '@/lib/i18n/text';
import { isWorthNaming, LIST_KINDS, type Lists } from '@/lib/protocol/lists';
import { dataFileKindOf } from '@/lib/target/target';
import { alignColumns, styled, type Line, type Span } from '@/lib/text/styled';
import { formatCount } from '@/lib/text/units';
import { Failure } from '@/proxy/driver/failure';
import { wordsOfTarget } from '@/proxy/launch/target-words';
import { decliningAnswerer } from '../answers';
import { listsOfServer, listsOfSnapshot } from '../definitions';
import { withDriver } from '../with-driver';
import { EXIT } from '../exit-codes';
import { defineCommon, usageError, type CommonFlags } from '../invocation';
import { listsOfTrace } from '../recorded-lists';
import { specFrom } from '../server-spec';
import { print, printJson, tell, tellDiagnosis } from '../terminal';

export function define(command: Command): void {
  defineCommon(command, msg`print the changes as JSON`, [
    'baseline.json server.ts',
    'released.jsonl server.ts',
    'https://example.com/mcp server.py',
    '"npx -y my-server@1" "node build/index.js"',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const targets = argv.includes('--') ? [] : command.parse(argv, { from: 'user' }).args;
  const flags = command.opts<CommonFlags>();
  if (targets.length !== 2 || flags.demo || flags.config !== undefined) {
    throw usageError(
      command,
      msg`diff takes two targets, the older first. Put a command in quotes.`,
    );
  }

  // Snapshots are read first, so that a damaged one is refused before a server is started.
  const snapshots = targets.map(listsOfSnapshot);
  const sides: Lists[] = [];
  // List the servers in sequence, because two builds may need the same port or file.
  for (const [index, target] of targets.entries()) {
    try {
      sides.push(snapshots[index] ?? (await listsOfTarget(target, flags)));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      tell(
        sides.length === 0
          ? t`The first server could not be listed.`
          : t`The second server could not be listed.`,
      );
      tellDiagnosis(error.diagnosis);
      return EXIT[error.kind];
    }
  }

  // What a snapshot leaves out or sorts must not show as a change on the other side.
  const [before = {}, after = {}] = snapshots.some(Boolean) ? sides.map(stableLists) : sides;
  const changes = compareLists(before, after);
  const breaking = changes.some((change) => change.breaking);
  const notCompared = LIST_KINDS.filter(
    (kind) =>
      sides.some((side) => !side[kind]) && sides.some((side) => isWorthNaming(kind, side[kind])),
  );
  if (flags.json)
    printJson({ breaking, notCompared, changes: changes.map((change) => ({ ...change })) });
  else
    print([
      ...describe(changes),
      ...(notCompared.length > 0 ? [[t`Not compared: ${notCompared.join(', ')}.`]] : []),
    ]);
  return breaking ? EXIT.failedCheck : EXIT.ok;
}

async function listsOfTarget(target: string, flags: CommonFlags): Promise<Lists> {
  const words = wordsOfTarget(target);
  if (dataFileKindOf(target) === 'trace' && words.length === 1)
    return listsOfTrace(target, LIST_KINDS);
  return withDriver(
    await specFrom(words, flags, { allowsUnusedFlags: true }),
    { trace: flags.trace, answer: decliningAnswerer(msg`diff is not interactive.`) },
    listsOfServer,
  );
}

function describe(changes: Change[]): Line[] {
  if (changes.length === 0) return [[t`No changes.`]];
  const breaking = changes.filter((change) => change.breaking).length;
  const rows = changes.map((change) => [
    change.breaking ? styled('red', t`BREAKING`) : styled('green', t`safe`),
    `${localize(change.kind)} ${change.name}`,
    localize(change.message),
  ]);
  return [
    ...alignColumns(rows).flatMap((row, index) => [row, ...textLines(changes[index] ?? {})]),
    [],
    [t`${formatCount(breaking, 'breaking change')}, ${changes.length - breaking} safe.`],
  ];
}

function textLines({ before, after }: Texts): Line[] {
  const marked = (mark: Span, text: string | undefined): Line[] =>
    text?.split(/\r?\n/).map((line) => [mark, line]) ?? [];
  return [...marked(styled('red', '    - '), before), ...marked(styled('green', '    + '), after)];
}
