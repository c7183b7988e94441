import { msg } from '@/lib/i18n/text';
import { at, jsonEqual, stringAt, type Json } from '@/lib/json/value';
import { promptSchema } from '@/lib/protocol/argument-schemas';
import { changesBetween, readItems, type Item } from '@/lib/protocol/items';
import { LIST_KINDS, LISTS, type Lists } from '@/lib/protocol/lists';
import { excerpt } from '@/lib/text/plain';
import type { Side } from './member-proof';
import { unprovedPath } from './proof';
import { BREAKS, compareSchemas, pathText } from './schemas';
import { compareFrontMatter, compareSkillFiles } from './skills';
import { describeChange, harmlessChange, type Finding } from './texts';

const MESSAGE_LENGTH = 300;

/** `diff --json` prints these as they are, so their keys are public. */
export interface Change extends Finding {
  /** `tool`, `resource`, `template`, `prompt` or `skill`. */
  kind: string;
  name: string;
}

/** The changes in each list that both sides have, the breaking ones first. */
export function compareLists(before: Lists, after: Lists): Change[] {
  const changes = LIST_KINDS.filter((kind) => before[kind] && after[kind]).flatMap((kind) => {
    const items = readItems(kind, [after[kind]]);
    const { added, changed, removed } = changesBetween(readItems(kind, [before[kind]]), items);
    const about = ({ address }: Item, findings: Finding[]): Change[] =>
      findings.map(({ breaking, message, ...texts }) => ({
        kind: LISTS[kind].noun,
        name: address,
        breaking,
        message: excerpt(message, MESSAGE_LENGTH),
        ...texts,
      }));
    return [
      ...removed.flatMap((item) => about(item, [{ breaking: true, message: msg`removed` }])),
      ...items.flatMap((item) => {
        const old = changed.get(item.key);
        if (added.has(item.key)) return about(item, [{ breaking: false, message: msg`added` }]);
        return old ? about(item, compareDefinitions({ ...item, definition: old }, item)) : [];
      }),
    ];
  });
  return changes.sort((a, b) => Number(b.breaking) - Number(a.breaking));
}

function compareDefinitions(
  { kind, address, definition: before }: Item,
  { definition: after }: Item,
): Finding[] {
  return [...new Set([...Object.keys(before), ...Object.keys(after)])].flatMap((key) => {
    const [old, current] = [at(before, key) ?? undefined, at(after, key) ?? undefined];
    if (jsonEqual(old, current)) return [];
    if (kind === 'skills' && key === 'frontmatter') return compareFrontMatter(old, current);
    if (kind === 'skills' && key === 'resources') return compareSkillFiles(address, old, current);
    const findings = compareKey(
      kind === 'prompts' && key === 'arguments' ? 'promptArguments' : key,
      old,
      current,
    );
    return findings.length > 0 ? findings : harmlessChange(key, old, current);
  });
}

/** What a change to one key of a definition means for a client. Empty for a descriptive key. */
function compareKey(key: string, old: Json | undefined, current: Json | undefined): Finding[] {
  switch (key) {
    case 'inputSchema':
      return at(old, 'type') === 'object' && at(current, 'type') !== 'object'
        ? [{ breaking: true, message: msg`inputSchema no longer has the type "object"` }]
        : findingsOf('input', old ?? true, current ?? true);
    case 'promptArguments':
      return findingsOf(
        'input',
        promptSchema({ arguments: old ?? [] }),
        promptSchema({ arguments: current ?? [] }),
      );
    case 'outputSchema':
      if (old === undefined) return [];
      return current === undefined
        ? [{ breaking: true, message: describeChange(key, old, current) }]
        : findingsOf('output', old, current);
    case 'mimeType':
      if (typeof old !== 'string') return [];
      return typeof current === 'string'
        ? [{ breaking: true, message: msg`mimeType is ${current} in place of ${old}` }]
        : [{ breaking: true, message: msg`${key} removed` }];
    case 'execution':
      return compareTaskSupport(old, current);
    default:
      return [];
  }
}

function compareTaskSupport(old: Json | undefined, current: Json | undefined): Finding[] {
  const [was, is] = [old, current].map((one) => stringAt(one, 'taskSupport') ?? 'forbidden');
  if (was === is || is === 'optional') return [];
  const message =
    is === 'required' ? msg`must now be called as a task` : msg`can no longer be called as a task`;
  return [{ breaking: true, message }];
}

/**
 * `compareSchemas` names the changes, but from a simplified model that can miss one. So a schema
 * with no named breaking change is safe only if that can also be proved.
 */
function findingsOf(side: Side, before: Json, after: Json): Finding[] {
  const findings = compareSchemas(before, after).map(({ path, effect, text, texts }) => ({
    breaking: BREAKS[side].includes(effect),
    message: withSubject(side, path, text),
    ...texts,
  }));
  const unproved = findings.some(({ breaking }) => breaking)
    ? undefined
    : unprovedPath(before, after, side);
  if (!unproved) return findings;
  const risk =
    side === 'input'
      ? msg`has changed, and may now refuse a value that it accepted before`
      : msg`has changed, and may now hold a value that it could not before`;
  return [{ breaking: true, message: withSubject(side, pathText(unproved), risk) }, ...findings];
}

function withSubject(side: Side, path: string, text: string): string {
  if (side === 'input') return path === '' ? msg`the input ${text}` : msg`argument ${path} ${text}`;
  return path === '' ? msg`the output ${text}` : msg`output ${path} ${text}`;
}
