import { canonicalJson } from '@/lib/json/canonical';
import { stringifyJson } from '@/lib/json/text';
import { jsonEqual, type Json } from '@/lib/json/value';
import { constantOf, contradictsTags, tagsOf } from '@/lib/schema/branches';
import type { Field } from '@/lib/schema/field';
import { alternativesOf, matchesType } from '@/lib/schema/typed-text';
import { keepsBounds } from './constraints';

/** Pairs old and new alternatives of the same kind: by tags, name or keys, and otherwise in order. */
export function pairUp(old: Field[], current: Field[]): Map<Field, Field> {
  const pairs = new Map<Field, Field>();
  const free = new Set(current);
  const haveSameTags = (a: Field, b: Field): boolean => jsonEqual(tagsOf(a), tagsOf(b));
  const criteria = [
    (a: Field, b: Field) => jsonEqual(a.keywords, b.keywords),
    (a: Field, b: Field) =>
      a.typeName === b.typeName && haveSameTags(a, b) && jsonEqual(keysOf(a), keysOf(b)),
    (a: Field, b: Field) => a.typeName === b.typeName && haveSameTags(a, b),
    haveSameTags,
    (a: Field, b: Field) => tagsOf(a)[0] === tagsOf(b)[0],
    (a: Field) =>
      [old, current].every((side) => side.filter(({ kind }) => kind === a.kind).length === 1),
  ];
  for (const isAlike of criteria) {
    for (const one of old.filter((field) => field.kind !== 'enum' && !pairs.has(field))) {
      const keys = new Set(keysOf(one));
      const sharedKeys = (field: Field): number =>
        keysOf(field).filter((key) => keys.has(key)).length;
      const [other] = [...free]
        .filter((field) => field.kind === one.kind && isAlike(one, field))
        .sort((a, b) => sharedKeys(b) - sharedKeys(a));
      if (other && free.delete(other)) pairs.set(one, other);
    }
  }
  return pairs;
}

/** Whether two objects have different constants under one key. */
export function haveConflictingTags(one: Field, other: Field): boolean {
  if (one.kind !== 'object' || other.kind !== 'object') return false;
  const tags = new Map(other.properties.map(({ key, field }) => [key, constantOf(field())]));
  return contradictsTags(one, (key) => tags.get(key)?.value);
}

function keysOf(field: Field): string[] {
  return field.kind === 'object' ? field.properties.map(({ key }) => key).sort() : [];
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
    return isCovered ? [] : `any ${tagsOf(one).join(' ') || one.typeName}`;
  });
  return [...names, ...(field.nullable && !other.nullable ? ['null'] : [])].join(', ');
}
