import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { JsoncDocument } from '@/lib/json/jsonc';
import { mapValues } from '@/lib/json/map-values';
import { stringifyJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  isObject,
  numberAt,
  objectAt,
  stringAt,
  withKey,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { isWorthNaming, LIST_KINDS, LISTS, type ListKind, type Lists } from '@/lib/protocol/lists';
import { sortedBy, sortedKeys, withSortedSets } from './stable-order';

// This is the snapshot's public format: read docs/ci.md before changing it.
const FORMAT = 'mcp-inspect-snapshot';
const VERSION = 1;
const SCHEMA_KEYS = ['inputSchema', 'outputSchema'];
const RENEW = msg`Restore the file, or write it again with: mcp-inspect snapshot TARGET --output FILE`;

/** The same definitions always give the same snapshot, in whatever order the server sent them. */
export function snapshotOf(lists: Lists): JsonObject {
  const stable = stableLists(lists);
  return {
    format: FORMAT,
    version: VERSION,
    ...Object.fromEntries(
      LIST_KINDS.filter((kind) => isWorthNaming(kind, stable[kind])).map((kind) => [
        kind,
        stable[kind] ? itemsOf(stable, kind) : null,
      ]),
    ),
  };
}

/** Whether a text is meant as a snapshot. It may still be damaged. */
export function isSnapshot(text: string): boolean {
  return new RegExp(`"format"\\s*:\\s*"${FORMAT}"`).test(text);
}

export function readSnapshot(text: string, fileName: string): Lists {
  const document = new JsoncDocument(text, fileName);
  const { value } = document;
  const fault = (key: string, message: string): InputError =>
    new InputError(`${document.placeOf([key])}: ${message}`);
  const version = numberAt(value, 'version') ?? 0;
  if (version > VERSION)
    throw fault(
      'version',
      msg`This is a version ${version} snapshot, and this release reads up to version ${VERSION}. Upgrade mcp-inspect.`,
    );
  if (version !== VERSION) throw fault('version', `${msg`"version" must be ${VERSION}.`} ${RENEW}`);
  // If a missing list were skipped, a damaged baseline would hide what was removed from that list.
  const lists = { skills: [], ...objectAt(value) };
  const damaged = LIST_KINDS.find((kind) => !arrayAt(lists, kind) && at(lists, kind) !== null);
  if (damaged) throw fault(damaged, `${msg`"${damaged}" must be an array.`} ${RENEW}`);
  return listsFrom((kind) => arrayAt(lists, kind));
}

/** The lists as a snapshot holds them: sorted, and without what changes from run to run. */
export function stableLists(lists: Lists): Lists {
  return listsFrom((kind) => {
    const items = lists[kind] && itemsOf(lists, kind).map((item) => stableItem(kind, item));
    const addressOf = (item: Json): string => stringAt(item, LISTS[kind].addressKey) ?? '';
    return items && sortedBy(sortedBy(items, stringifyJson), addressOf);
  });
}

function stableItem(kind: ListKind, item: Json): Json {
  if (!isObject(item)) return sortedKeys(item);
  if (kind === 'skills') return sortedKeys(withSortedFiles(item));
  const definition = kind === 'tools' || kind === 'prompts' ? item : undated(item);
  return sortedKeys(
    mapValues(definition, (part, key) => (SCHEMA_KEYS.includes(key) ? withSortedSets(part) : part)),
  );
}

function withSortedFiles(skill: JsonObject): JsonObject {
  const files = arrayAt(skill, 'resources');
  return files
    ? { ...skill, resources: sortedBy(files, (file) => stringAt(file, 'uri') ?? '') }
    : skill;
}

/** A resource's size and time describe its content, and not its definition. */
function undated(resource: JsonObject): JsonObject {
  const annotations = withKey(objectAt(resource, 'annotations') ?? {}, 'lastModified', undefined);
  const kept = Object.keys(annotations).length > 0 ? annotations : undefined;
  return withKey(withKey(resource, 'size', undefined), 'annotations', kept);
}

function itemsOf(lists: Lists, kind: ListKind): Json[] {
  return arrayAt(lists[kind], LISTS[kind].key) ?? [];
}

function listsFrom(itemsOfKind: (kind: ListKind) => Json[] | undefined): Lists {
  return Object.fromEntries(
    LIST_KINDS.flatMap((kind) => {
      const items = itemsOfKind(kind);
      return items ? [[kind, { [LISTS[kind].key]: items }] as const] : [];
    }),
  );
}
