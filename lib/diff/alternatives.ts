import { msg } from '@/lib/i18n/text';
import { canonicalJson } from '@/lib/json/canonical';
import { stringifyJson } from '@/lib/json/text';
import type { Json } from '@/lib/json/value';
import { constantOf, contradictsTags, tagsOf } from '@/lib/schema/branches';
import type { Field } from '@/lib/schema/field';
import { alternativesOf, matchesType } from '@/lib/schema/typed-text';
import { keepsBounds } from './constraints';
import { TagIndex, type Tags } from './tag-index';

/** Pairs old and new alternatives of the same kind: by tags, name or keys, and otherwise in order. */
export function pairUp(old: Field[], current: Field[]): Map<Field, Field> {
  const pairs = new Map<Field, Field>();
  const crowdedKinds = new Set([old, current].flatMap(repeatedKinds));
  const isUnion = old.length > 1 || current.length > 1;
  const withLikenesses = (fields: Field[]): { field: Field; likenesses: string[] }[] =>
    fields
      .filter(({ kind }) => kind !== 'enum')
      .map((field) => ({
        field,
        likenesses: [
          ...(isUnion ? likenessesOf(field) : []),
          crowdedKinds.has(field.kind) ? '' : field.kind,
        ],
      }));
  const [ours, theirs] = [withLikenesses(old), withLikenesses(current)];
  const taken = new Set<Field>();
  for (const rank of ours[0]?.likenesses.keys() ?? []) {
    const groups = new Map<string | undefined, Set<Field>>();
    for (const { field, likenesses } of theirs) {
      const likeness = likenesses[rank];
      if (likeness && !taken.has(field))
        groups.set(likeness, (groups.get(likeness) ?? new Set<Field>()).add(field));
    }
    for (const { field, likenesses } of ours) {
      const alike = pairs.has(field) ? undefined : groups.get(likenesses[rank]);
      const other = alike && closestTo(field, alike);
      if (!other) continue;
      pairs.set(field, other);
      taken.add(other);
      alike.delete(other);
    }
  }
  return pairs;
}

/** Texts that fields share if they are alike, from the closest likeness to the loosest. */
function likenessesOf(field: Field): string[] {
  const { kind, typeName, keywords } = field;
  const tags = tagsOf(field);
  const traits = [[typeName, tags, keysOf(field).sort()], [typeName, tags], tags, tags.slice(0, 1)];
  return [kind + canonicalJson(keywords), ...traits.map((trait) => kind + JSON.stringify(trait))];
}

function repeatedKinds(fields: Field[]): string[] {
  const kinds = fields.map(({ kind }) => kind);
  return [...new Set(kinds)].filter((kind) => kinds.indexOf(kind) !== kinds.lastIndexOf(kind));
}

/** The first of the fields that share the most keys with `one`. */
function closestTo(one: Field, fields: Set<Field>): Field | undefined {
  const keys = new Set(keysOf(one));
  let [closest, most]: [Field | undefined, number] = [undefined, -1];
  for (const field of fields) {
    const shared = keysOf(field).filter((key) => keys.has(key)).length;
    if (shared === keys.size) return field;
    if (shared > most) [closest, most] = [field, shared];
  }
  return closest;
}

/** Creates a function that leaves out most of the fields whose tags conflict with a given one's. */
export function candidatesAmong(fields: Field[]): (one: Field) => Field[] {
  let index: TagIndex<Field> | undefined;
  return (one) => (index ??= new TagIndex(fields, constantsOf)).candidatesFor(constantsOf(one));
}

function constantsOf(field: Field): Tags {
  if (field.kind !== 'object') return [];
  return field.properties.flatMap((property): Tags => {
    const constant = constantOf(property.field());
    return constant ? [[property.key, constant.value]] : [];
  });
}

/** Whether two objects have different constants under one key. */
export function haveConflictingTags(one: Field, other: Field): boolean {
  if (one.kind !== 'object' || other.kind !== 'object') return false;
  const tags = new Map(constantsOf(other));
  return contradictsTags(one, (key) => tags.get(key));
}

function keysOf(field: Field): string[] {
  return field.kind === 'object' ? field.properties.map(({ key }) => key) : [];
}

/** Describes the values that `field` allows and `other` does not, ignoring matched alternatives. */
export function uncovered(field: Field, other: Field, isMatched: (one: Field) => boolean): string {
  const others = alternativesOf([other]);
  const listed = new Set(
    others.flatMap((one) =>
      one.kind === 'enum' ? one.choices.map(({ value }) => canonicalJson(value)) : [],
    ),
  );
  const allows = (value: Json): boolean =>
    listed.has(canonicalJson(value)) ||
    others.some(
      (one) => one.kind !== 'enum' && matchesType(one, value) && keepsBounds(one.keywords, value),
    );
  const names = alternativesOf([field]).flatMap((one) => {
    if (one.kind === 'enum')
      return one.choices
        .filter(({ value }) => !allows(value))
        .map(({ value }) => stringifyJson(value));
    const isCovered = isMatched(one) || (one.kind === 'boolean' && allows(true) && allows(false));
    return isCovered ? [] : msg`any ${tagsOf(one).join(' ') || one.typeName}`;
  });
  return [...names, ...(field.nullable && !other.nullable ? ['null'] : [])].join(', ');
}
