import {
  arrayAt,
  isObject,
  jsonEqual,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { LISTS, type ListKind } from './lists';
import { paramHeaderFault } from './param-headers';

/** A tool, resource, template or prompt, as the server listed it. */
export interface Item {
  kind: ListKind;
  /** Unique within its list, even where names repeat. */
  key: string;
  /** What a request names it by: a name, a URI or a URI template. */
  address: string;
  name: string;
  title: string | undefined;
  description: string | undefined;
  definition: JsonObject;
  /** What makes the definition invalid. The item is listed all the same. */
  faults: string[];
}

const ADDRESS_KEYS: Record<ListKind, string> = {
  tools: 'name',
  resources: 'uri',
  templates: 'uriTemplate',
  prompts: 'name',
};

/** The items in the results of a list's pages. `x-mcp-header` matters only where params are mirrored. */
export function readItems(
  kind: ListKind,
  results: (Json | undefined)[],
  mirrorsParams = false,
): Item[] {
  const addressKey = ADDRESS_KEYS[kind];
  const definitions = results.flatMap((result) => arrayAt(result, LISTS[kind].key) ?? []);
  const totals = countBy(definitions.map((definition) => stringAt(definition, addressKey) ?? ''));
  const seen = new Map<string, number>();

  return definitions.map((listed) => {
    const definition = isObject(listed) ? listed : {};
    const address = stringAt(definition, addressKey) ?? '';
    const repeat = (seen.get(address) ?? 0) + 1;
    seen.set(address, repeat);
    const faults = [
      address === '' && `It has no "${addressKey}". Give it one, as a string.`,
      address !== '' &&
        totals.get(address) !== 1 &&
        `Another ${LISTS[kind].noun} has the same ${addressKey}, and a request can reach only one. Rename one of them.`,
      kind === 'tools' &&
        !isObject(definition.inputSchema) &&
        'It has no inputSchema, so strict clients refuse the whole list. For no arguments, use {"type": "object"}.',
      mirrorsParams && (paramHeaderFault(definition.inputSchema) ?? false),
    ];
    return {
      kind,
      key: repeat === 1 ? address : `${address} (${repeat})`,
      address,
      name: stringAt(definition, 'name') || address || '(no name)',
      title: stringAt(definition, 'title') ?? stringAt(definition, 'annotations', 'title'),
      description: stringAt(definition, 'description'),
      definition,
      faults: faults.filter((fault) => fault !== false),
    };
  });
}

function countBy(texts: string[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const text of texts) counts.set(text, (counts.get(text) ?? 0) + 1);
  return counts;
}

/** The name under which the calls about an item are kept. */
export function subjectOf({ kind, key }: Pick<Item, 'kind' | 'key'>): string {
  return `${kind}:${key}`;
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
