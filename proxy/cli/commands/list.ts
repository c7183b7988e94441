import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { localize, msg, t } from '@/lib/i18n/text';
import { arrayAt, type JsonObject } from '@/lib/json/value';
import { promptSchema } from '@/lib/protocol/argument-schemas';
import { localizedName, readItems, type Item } from '@/lib/protocol/items';
import { isWorthNaming, LIST_KINDS, LISTS, type ListKind } from '@/lib/protocol/lists';
import { describeSchema } from '@/lib/schema/describe';
import { dataFileKindOf } from '@/lib/target/target';
import { showInvisible } from '@/lib/text/invisible';
import { didYouMean, nearMatch } from '@/lib/text/near-match';
import { excerpt } from '@/lib/text/plain';
import { alignColumns, styled, type Line, type Span } from '@/lib/text/styled';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { COMMAND_GOES_LAST } from '../separator-advice';
import { print, printJson, tell } from '../terminal';
import { withServer } from '../with-server';

const SUMMARY_LENGTH = 200;
const ARGUMENTS_LENGTH = 40;
const TITLES: Record<ListKind, string> = {
  tools: msg`Tools`,
  resources: msg`Resources`,
  templates: msg`Templates`,
  prompts: msg`Prompts`,
  skills: msg`Skills`,
};

type Listed = [kind: ListKind, result: JsonObject];

export function define(command: Command): void {
  defineCommon(command, msg`print the server's result, with its pages merged`, [
    'server.ts',
    'localhost:8000/mcp tools --json',
    '.vscode/mcp.json --server weather',
    'prompts -- uv run main.py',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const invocation = parseInvocation(command, argv, { most: 1, isOptional: looksLikeKind });
  const {
    target: [first = ''],
    operands: [word],
    flags,
  } = invocation;
  const kinds = word === undefined ? LIST_KINDS : [kindNamed(word)];
  const show = (all: Listed[]): number => {
    const lists = all.filter((list) => word !== undefined || isWorthNaming(...list));
    if (flags.json) printJson(word === undefined ? merged(lists) : (lists[0]?.[1] ?? {}));
    else print(tables(lists));
    return EXIT.ok;
  };

  if (dataFileKindOf(first) === 'trace') {
    const recorded = (await import('../recorded-lists')).listsOfTrace(first, kinds);
    return show(kinds.flatMap((kind) => (recorded[kind] ? [[kind, recorded[kind]]] : [])));
  }
  return withServer(invocation, async (driver) => {
    const lists = await Promise.all(
      kinds.map(async (kind): Promise<Listed> => [kind, await driver.list(kind)]),
    );
    const [only] = kinds;
    if (word !== undefined && !(await driver.declares(only)))
      tell(
        t`The server does not declare the ${LISTS[only].extension ?? LISTS[only].capability} capability, so the list was not requested.`,
      );
    return show(lists);
  });
}

function looksLikeKind(word: string): boolean {
  return LIST_KINDS.some((kind) => kind === word) || nearMatch(word, LIST_KINDS) !== undefined;
}

function kindNamed(word: string): ListKind {
  const kind = LIST_KINDS.find((known) => known === word);
  if (kind) return kind;
  const fix =
    didYouMean(word, LIST_KINDS) ||
    ` ${msg`Choose ${LIST_KINDS.join(', ')}.`} ${COMMAND_GOES_LAST}`;
  throw new InputError(msg`There is no list "${word}".` + fix);
}

function merged(lists: Listed[]): JsonObject {
  return Object.fromEntries(
    lists.map(([kind, result]) => [LISTS[kind].key, arrayAt(result, LISTS[kind].key) ?? []]),
  );
}

function tables(lists: Listed[]): Line[] {
  const width = process.stdout.isTTY ? process.stdout.columns : Infinity;
  return lists
    .flatMap(([kind, result]) => {
      const items = readItems(kind, [result]);
      const title = `${localize(TITLES[kind])} (${items.length})`;
      return [
        [],
        [styled('bold', title)],
        ...alignColumns(items.map(row), { indent: '  ', width }),
      ];
    })
    .slice(1);
}

function row({ kind, address, name, title, description, definition }: Item): Span[] {
  const firstLine = description?.trim().split(/\r?\n/, 1)[0];
  const summary = excerpt(showInvisible(firstLine ?? title ?? ''), SUMMARY_LENGTH);
  if (kind !== 'tools' && kind !== 'prompts')
    return [address, styled('dim', name === address ? '' : name), summary];
  const field = describeSchema(
    kind === 'tools' ? (definition.inputSchema ?? true) : promptSchema(definition),
  );
  const keys =
    field.kind === 'object'
      ? field.properties.map(({ key, required }) => (required ? key : `${key}?`))
      : [];
  return [
    localizedName({ name, address }),
    styled(
      'dim',
      excerpt(keys.join(', '), process.stdout.isTTY ? ARGUMENTS_LENGTH : SUMMARY_LENGTH),
    ),
    summary,
  ];
}
