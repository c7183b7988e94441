import { localize, msg } from '@/lib/i18n/text';
import {
  arrayAt,
  isObject,
  jsonEqual,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { LISTS, type ListKind } from './lists';

const NO_NAME = msg`(no name)`;

/** A tool, resource, template, prompt or skill, as the server listed it. */
export interface Item {
  kind: ListKind;
  /** Unique within its list, even where names repeat. */
  key: string;
  /** The value that identifies the item in a request: a name, a URI or a URI template. */
  address: string;
  name: string;
  title: string | undefined;
  description: string | undefined;
  definition: JsonObject;
}

/** The items on all pages of a list, including malformed items. */
export function readItems(kind: ListKind, results: (Json | undefined)[]): Item[] {
  const { key, addressKey } = LISTS[kind];
  const keyFor = distinctKeys();
  return results
    .flatMap((result) => arrayAt(result, key) ?? [])
    .map((listed) => {
      const definition = isObject(listed) ? listed : {};
      const address = stringAt(definition, addressKey) ?? '';
      const described = kind === 'skills' ? definition.frontmatter : definition;
      return {
        kind,
        key: keyFor(address),
        address,
        name: stringAt(described, 'name') || address || NO_NAME,
        title: stringAt(definition, 'title') ?? stringAt(definition, 'annotations', 'title'),
        description: stringAt(described, 'description'),
        definition,
      };
    });
}

/** Creates a function that numbers repeated names: `a`, then `a (2)`. */
export function distinctKeys(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    let [key, count] = [name, seen.get(name) ?? 1];
    while (seen.has(key)) key = `${name} (${++count})`;
    seen.set(key, 1).set(name, count);
    return key;
  };
}

/** The key under which an item's calls are stored. */
export function subjectOf({ kind, key }: Pick<Item, 'kind' | 'key'>): string {
  return `${kind}:${key}`;
}

/** The template that a read was made from. Only its subject tells, since the request has just the URI. */
export function templateOfSubject(subject = ''): Pick<Item, 'kind' | 'address'> | undefined {
  const prefix = subjectOf({ kind: 'templates', key: '' });
  return subject.startsWith(prefix)
    ? { kind: 'templates', address: subject.slice(prefix.length) }
    : undefined;
}

export interface ItemChanges {
  added: Set<string>;
  /** The earlier definitions, by key. */
  changed: Map<string, JsonObject>;
  removed: Item[];
}

export function changesBetween(before: Item[], after: Item[]): ItemChanges {
  const earlier = new Map(before.map((item) => [item.key, item]));
  const changes: ItemChanges = { added: new Set(), changed: new Map(), removed: [] };
  for (const { key, definition } of after) {
    const old = earlier.get(key)?.definition;
    earlier.delete(key);
    if (!old) changes.added.add(key);
    else if (!jsonEqual(old, definition)) changes.changed.set(key, old);
  }
  return { ...changes, removed: [...earlier.values()] };
}

/** Only the stand-in for a missing name is ours to translate. */
export function localizedName({ name, address }: { name: string; address: string }): string {
  return !address && name === NO_NAME ? localize(name) : name;
}
