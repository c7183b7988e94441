import { pathOfFragment } from '@/lib/json/pointer';
import { at, isObject, stringAt, type Json } from '@/lib/json/value';

/** Resolves a `$ref` within its own schema. Remote references are never fetched. */
export function resolveReference(root: Json, reference: string): Json | undefined {
  const [address = '', fragment = ''] = reference.split(/#(.*)/s);
  const base =
    address === ''
      ? root
      : find(root, (node) => stringAt(node, '$id')?.replace(/#$/, '') === address);
  if (base === undefined) return undefined;
  if (fragment === '' || fragment.startsWith('/')) return at(base, ...pathOfFragment(fragment));
  return find(
    base,
    (node) =>
      at(node, '$anchor') === fragment ||
      at(node, '$dynamicAnchor') === fragment ||
      at(node, '$id') === `#${fragment}`,
  );
}

/** The name of the definition that a reference points to: `Item` for `#/$defs/Item`. */
export function referenceName(reference: string): string | undefined {
  const path = pathOfFragment(reference);
  const name = path.at(-1);
  const isDefinition = /^(?:\$defs|definitions|schemas)$/.test(path.at(-2) ?? '');
  // zod numbers the definitions that have no name.
  return isDefinition && !name?.startsWith('__schema') ? name : undefined;
}

function find(node: Json, matches: (node: Json) => boolean): Json | undefined {
  if (!isObject(node) && !Array.isArray(node)) return undefined;
  if (matches(node)) return node;
  for (const child of Object.values(node)) {
    const found = find(child, matches);
    if (found !== undefined) return found;
  }
  return undefined;
}
