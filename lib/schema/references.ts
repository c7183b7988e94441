import { pathOfFragment } from '@/lib/json/pointer';
import { at, isObject, stringAt, type Json, type JsonObject } from '@/lib/json/value';

const namesByRoot = new WeakMap<JsonObject, Map<string, Json>>();

/** Resolves a `$ref` within its own schema. Remote references are never fetched. */
export function resolveReference(root: Json, reference: string): Json | undefined {
  const [address = '', fragment = ''] = reference.split(/#(.*)/s);
  const base = address === '' ? root : namesIn(root).get(address);
  if (base === undefined) return undefined;
  if (fragment === '' || fragment.startsWith('/')) return at(base, ...pathOfFragment(fragment));
  return namesIn(base).get(`#${fragment}`);
}

/** The name of the definition that a reference points to: `Item` for `#/$defs/Item`. */
export function referenceName(reference: string): string | undefined {
  const path = pathOfFragment(reference);
  const name = path.at(-1);
  const isDefinition = /^(?:\$defs|definitions|schemas)$/.test(path.at(-2) ?? '');
  // zod numbers the definitions that have no name.
  return isDefinition && !name?.startsWith('__schema') ? name : undefined;
}

/** The parts of a schema by their `$id`, and by `#` and their anchor. The first of a name has it. */
function namesIn(root: Json): Map<string, Json> {
  const names = new Map<string, Json>();
  if (!isObject(root)) return names;
  const known = namesByRoot.get(root);
  if (known) return known;
  const visit = (node: Json): void => {
    if (!isObject(node) && !Array.isArray(node)) return;
    const anchors = ['$anchor', '$dynamicAnchor'].flatMap((key) => stringAt(node, key) ?? []);
    const id = stringAt(node, '$id')?.replace(/#$/, '');
    for (const name of [id, ...anchors.map((anchor) => `#${anchor}`)])
      if (name && !names.has(name)) names.set(name, node);
    Object.values(node).forEach(visit);
  };
  visit(root);
  namesByRoot.set(root, names);
  return names;
}
