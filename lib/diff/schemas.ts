import { canonicalJson } from '@/lib/json/canonical';
import { stringifyJson } from '@/lib/json/text';
import { jsonEqual, type Json } from '@/lib/json/value';
import { constantOf } from '@/lib/schema/branches';
import { ANY_FIELD, describeSchema } from '@/lib/schema/describe';
import type { Field, FieldOf } from '@/lib/schema/field';
import { alternativesOf, holds } from '@/lib/schema/typed-text';
import { compareConstraints, keepsBounds, type Shift } from './constraints';

const MAX_COMPARED_FIELDS = 50_000;
const MAX_DEPTH = 256;

/** What became of a part of a schema. Whether that breaks a client depends on who sends the value. */
export type Effect =
  Shift | 'added' | 'added as required' | 'removed' | 'closed' | 'opened' | 'harmless';

export interface SchemaChange {
  /** Such as `items[].sku`. Empty for the whole. */
  path: string;
  effect: Effect;
  /** Completes a sentence whose subject is that part. */
  text: string;
}

/** The changes in what two schemas allow, however each is spelt. */
export function compareSchemas(before: Json, after: Json): SchemaChange[] {
  if (jsonEqual(before, after)) return [];
  const comparison = new Comparison(before, after);
  comparison.fields(describeSchema(before), describeSchema(after), []);
  return comparison.changes;
}

class Comparison {
  readonly changes: SchemaChange[] = [];
  /** A definition that is used in several places, or in itself, is compared at the first. */
  private readonly compared = new Map<Field, Set<Field>>();
  private budget = MAX_COMPARED_FIELDS;

  constructor(
    private readonly oldRoot: Json,
    private readonly newRoot: Json,
  ) {}

  fields(before: Field, after: Field, path: string[]): void {
    const partners = this.compared.get(before) ?? new Set();
    if (partners.has(after) || this.budget < 0) return;
    this.compared.set(before, partners.add(after));
    if (--this.budget < 0 || path.length > MAX_DEPTH) {
      this.budget = -1;
      this.note([], 'shifted', 'is too large to compare whole');
      return;
    }
    if (before.kind !== 'json' && after.kind !== 'json') this.alternatives(before, after, path);
    else if (!jsonEqual(before.keywords, after.keywords))
      this.note(path, 'shifted', 'has changed in a way that cannot be judged');
  }

  private alternatives(before: Field, after: Field, path: string[]): void {
    const [old, current] = [alternativesOf([before]), alternativesOf([after])];
    const pairs = pairUp(old, current);
    const lost = uncovered(before, after, [...pairs.keys()]);
    const gained = uncovered(after, before, [...pairs.values()]);
    if (lost && gained) this.note(path, 'shifted', `allows ${gained} in place of ${lost}`);
    else if (lost) this.note(path, 'narrowed', `no longer allows ${lost}`);
    else if (gained) this.note(path, 'widened', `now also allows ${gained}`);
    if (!jsonEqual(before.default ?? null, after.default ?? null))
      this.note(
        path,
        'harmless',
        after.default === undefined
          ? 'has no default now'
          : `now defaults to ${stringifyJson(after.default)}`,
      );
    for (const [one, other] of pairs) this.ofOneKind(one, other, path);
  }

  private ofOneKind(before: Field, after: Field, path: string[]): void {
    if (before.kind === 'number' && after.kind === 'number' && before.integer !== after.integer)
      this.note(
        path,
        after.integer ? 'narrowed' : 'widened',
        after.integer ? 'must now be an integer' : 'may now have a fraction',
      );
    for (const [shift, text] of compareConstraints(
      { keywords: before.keywords, root: this.oldRoot },
      { keywords: after.keywords, root: this.newRoot },
    ))
      this.note(path, shift, text);
    if (before.kind === 'object' && after.kind === 'object') this.objects(before, after, path);
    if (before.kind === 'array' && after.kind === 'array') this.arrays(before, after, path);
  }

  private objects(before: FieldOf<'object'>, after: FieldOf<'object'>, path: string[]): void {
    const remaining = new Map(after.properties.map((property) => [property.key, property]));
    for (const old of before.properties) {
      const [current, inner] = [remaining.get(old.key), [...path, old.key]];
      remaining.delete(old.key);
      if (!current) {
        this.note(inner, 'removed', 'was removed');
        continue;
      }
      if (old.required !== current.required)
        this.note(
          inner,
          current.required ? 'narrowed' : 'widened',
          current.required ? 'is now required' : 'is no longer required',
        );
      this.fields(old.field(), current.field(), inner);
    }
    for (const { key, required } of remaining.values())
      this.note(
        [...path, key],
        required ? 'added as required' : 'added',
        required ? 'is new, and required' : 'is new, and optional',
      );

    const [wasClosed, isClosed] = [before, after].map(
      ({ keywords }) => keywords.additionalProperties === false,
    );
    if (wasClosed !== isClosed)
      this.note(
        path,
        isClosed ? 'closed' : 'opened',
        isClosed ? 'no longer allows other keys' : 'now allows other keys',
      );
    else if (before.extra ?? after.extra)
      this.fields(before.extra?.() ?? ANY_FIELD, after.extra?.() ?? ANY_FIELD, [...path, '*']);
  }

  private arrays(before: FieldOf<'array'>, after: FieldOf<'array'>, path: string[]): void {
    const fixed = Math.max(before.prefix.length, after.prefix.length);
    for (let index = 0; index <= fixed; index++) {
      const [old, current] = [before, after].map(({ prefix, item }) => prefix[index] ?? item);
      const inner = [...path, index < fixed ? `[${index}]` : '[]'];
      if (old && current) this.fields(old(), current(), inner);
      else if (old ?? current)
        this.note(
          inner,
          old ? 'narrowed' : 'widened',
          old ? 'is no longer allowed' : 'is now allowed',
        );
    }
  }

  private note(path: string[], effect: Effect, text: string): void {
    this.changes.push({ path: path.join('.').replaceAll('.[', '['), effect, text });
  }
}

/** Matches alternatives of one kind: objects by their tag or name where they can, and else in order. */
function pairUp(old: Field[], current: Field[]): Map<Field, Field> {
  const pairs = new Map<Field, Field>();
  const free = new Set(current);
  const likenesses = [
    (a: Field, b: Field) => jsonEqual(a.keywords, b.keywords),
    (a: Field, b: Field) => a.typeName === b.typeName && tagOf(a) === tagOf(b),
    (a: Field, b: Field) => tagOf(a) === tagOf(b),
    (a: Field) =>
      [old, current].every((side) => side.filter(({ kind }) => kind === a.kind).length === 1),
  ];
  for (const isAlike of likenesses) {
    for (const one of old.filter((field) => field.kind !== 'enum' && !pairs.has(field))) {
      const other = [...free].find((field) => field.kind === one.kind && isAlike(one, field));
      if (other && free.delete(other)) pairs.set(one, other);
    }
  }
  return pairs;
}

function tagOf(field: Field): string | undefined {
  if (field.kind !== 'object') return undefined;
  return field.properties.map((property) => constantOf(property.field())?.label).find(Boolean);
}

/** In words, what one field allows and the other does not, apart from what is compared in pairs. */
function uncovered(field: Field, other: Field, paired: Field[]): string {
  const others = alternativesOf([other]);
  const listed = new Set(
    others.flatMap((one) =>
      one.kind === 'enum' ? one.choices.map(({ value }) => canonicalJson(value)) : [],
    ),
  );
  const allows = (value: Json): boolean =>
    listed.has(canonicalJson(value)) ||
    others.some(
      (one) => one.kind !== 'enum' && holds(one, value) && keepsBounds(one.keywords, value),
    );
  const names = alternativesOf([field]).flatMap((one) => {
    if (one.kind === 'enum')
      return one.choices
        .filter(({ value }) => !allows(value))
        .map(({ value }) => stringifyJson(value));
    const isCovered =
      paired.includes(one) || (one.kind === 'boolean' && allows(true) && allows(false));
    return isCovered ? [] : `any ${tagOf(one) ?? one.typeName}`;
  });
  return [...names, ...(field.nullable && !other.nullable ? ['null'] : [])].join(', ');
}
