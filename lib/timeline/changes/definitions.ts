import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, objectAt, stringAt, type Json } from '@/lib/json/value';
import { someNames } from '@/lib/problems/some-names';
import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { subschemasOf } from '@/lib/schema/subschemas';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { keepsName } from '../names';
import type { ToolMatch } from '../tools';
import { wordingOf } from '../wording';
import type { Change } from './change';

const SHOWN_END = 40;
const NAME_LENGTH = 130;

/** The keywords that tell a model what to write, each with any that a host may put in its place. */
const CONSTRAINTS: Record<string, string[]> = {
  ...Object.fromEntries(
    'default format pattern minLength maxLength minimum maximum multipleOf minItems maxItems uniqueItems required description'
      .split(' ')
      .map((keyword) => [keyword, []]),
  ),
  enum: ['const'],
  const: ['enum'],
  exclusiveMinimum: ['minimum'],
  exclusiveMaximum: ['maximum'],
};

/** How the definitions that the model got differ from those that the server listed. */
export function definitionChanges(matches: ToolMatch[]): Change[] {
  const whole = matches.filter(({ offered }) => !offered.isDeferred);
  return [
    ...matches.flatMap(renaming),
    ...whole.flatMap(cutDescription),
    ...whole.flatMap(droppedArguments),
    ...whole.flatMap(droppedKeywords),
    ...addedArguments(whole),
  ];
}

export function argumentNames(schema: Json | undefined): string[] {
  return Object.keys(objectAt(schema, 'properties') ?? {});
}

/** At any depth, because a host may lift the arguments of a union's branches to the root. */
export function argumentNamesIn(root: Json | undefined): string[] {
  return subschemasOf(root, []).flatMap(({ schema }) => argumentNames(schema));
}

function renaming({ listed, offered }: ToolMatch): Change[] {
  if (keepsName(listed.name, offered.name)) return [];
  const detail = msg`The model knows ${quoted(listed.name, NAME_LENGTH)} as ${quoted(offered.name, NAME_LENGTH)}.`;
  return [{ rule: HOST_CHANGES.renamed, detail }];
}

function cutDescription({ listed, offered }: ToolMatch): Change[] {
  const [sent, given] = [listed.description, offered.description];
  if (given.length >= sent.length || wordingOf(given).includes(wordingOf(sent))) return [];
  const detail =
    given === ''
      ? msg`${quoted(listed.name)} has a description, and the model got none.`
      : msg`The description of ${quoted(listed.name)} has ${formatInteger(sent.length)} characters. The model got ${formatInteger(given.length)}, which end with ${quoted(given.slice(-SHOWN_END))}.`;
  return [{ rule: HOST_CHANGES.descriptionCut, detail }];
}

function droppedArguments({ listed, offered }: ToolMatch): Change[] {
  const given = argumentNamesIn(offered.schema);
  const dropped = argumentNames(listed.schema).filter((name) => !given.includes(name));
  if (offered.schema === undefined || dropped.length === 0) return [];
  return [
    {
      rule: HOST_CHANGES.constraintsDropped,
      detail: msg`The schema of ${quoted(listed.name)} reached the model without these arguments: ${someNames(dropped)}.`,
      fix: msg`Give each argument a plain type, and a name that uses only A-Z, a-z, 0-9 and _.`,
    },
  ];
}

/** Hosts move parts of a schema around, so a keyword counts as dropped only if it is nowhere. */
function droppedKeywords({ listed, offered }: ToolMatch): Change[] {
  if (offered.schema === undefined) return [];
  const parts = subschemasOf(offered.schema, []).map(({ schema }) => schema);
  const notes = parts.map((schema) => stringAt(schema, 'description') ?? '').join('\n');
  const source = stringifyJson(listed.schema ?? null);
  const isKept = (keyword: string): boolean =>
    [keyword, ...(CONSTRAINTS[keyword] ?? [])].some((key) => parts.some((part) => key in part)) ||
    new RegExp(`\\b${keyword}"?:`).test(notes);
  const dropped = subschemasOf(listed.schema, []).flatMap(({ schema, path }) => {
    const [first, definition] = path;
    const isUnused =
      (first === '$defs' || first === 'definitions') && !source.includes(`/${String(definition)}"`);
    // The root's description only repeats the tool's, as Pydantic and Zod write it.
    const keywords = Object.keys(CONSTRAINTS).filter(
      (keyword) =>
        tellsSomething(at(schema, keyword)) && (keyword !== 'description' || path.length > 0),
    );
    return isUnused ? [] : keywords.filter((keyword) => !isKept(keyword));
  });
  if (dropped.length === 0) return [];
  const detail = msg`The schema of ${quoted(listed.name)} reached the model without these keywords: ${[...new Set(dropped)].join(', ')}.`;
  return [{ rule: HOST_CHANGES.constraintsDropped, detail }];
}

/** A default of null, an empty list and the bounds that Zod gives every integer tell a model nothing. */
function tellsSomething(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.length > 0;
  if (value === undefined || value === null || value === '') return false;
  return typeof value === 'object' || Math.abs(Number(value)) !== Number.MAX_SAFE_INTEGER;
}

/** A host adds the same argument to every tool, which is one change. */
function addedArguments(matches: ToolMatch[]): Change[] {
  const toolsByArgument = new Map<string, Set<string>>();
  for (const { listed, offered } of matches) {
    const known = argumentNamesIn(listed.schema);
    for (const name of argumentNames(offered.schema).filter((one) => !known.includes(one)))
      toolsByArgument.set(name, (toolsByArgument.get(name) ?? new Set<string>()).add(listed.name));
  }
  return Array.from(toolsByArgument, ([name, tools]) => ({
    rule: HOST_CHANGES.argumentAdded,
    detail: msg`The model is offered the argument ${quoted(name)}, which the server did not declare, for ${someNames([...tools])}.`,
  }));
}
