import { jsonEqual, numberAt, objectAt, type Json, type JsonObject } from '@/lib/json/value';
import { describeSchema } from './describe';
import { exampleNumber, exampleString, type PickIndex } from './example-scalars';
import type { Field, FieldOf } from './field';
import { itemField } from './layout';
import { createValidator } from './validate';

const ATTEMPTS = 80;
const MAX_PARTS = 2000;
const MAX_OPTIONAL_PARTS = 60;
const MAX_DEPTH = 24;

interface Strategy {
  /** Whether to take the schema's own examples and defaults, which are not always valid. */
  trustsSchema: boolean;
  wantsOptional(): boolean;
  /** Makes the choices that the user notices, such as the branch or the enum value. */
  choose: PickIndex;
  random: PickIndex;
}

/**
 * A deterministic value that the schema accepts. Keywords such as `not` and `oneOf` can only be
 * checked afterwards, so several candidates are tried. If none is valid, the best is returned.
 */
export function exampleFor(schema: Json): Json {
  const field = describeSchema(schema);
  const candidate = (attempt: number): Json =>
    new ExampleBuilder(strategyFor(attempt)).build(field, '', 0, []) ?? {};
  let best = { value: candidate(0), faults: Infinity };
  try {
    const validate = createValidator(schema);
    for (let attempt = 0; attempt < ATTEMPTS && best.faults > 0; attempt++) {
      const value = candidate(attempt);
      const faults = validate(value).length;
      if (faults < best.faults) best = { value, faults };
    }
  } catch {
    // The schema is broken, so nothing can be checked against it.
  }
  return best.value;
}

function strategyFor(attempt: number): Strategy {
  let state = attempt + 1;
  const random: PickIndex = (limit) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const isPlain = attempt < 3;
  return {
    trustsSchema: attempt === 0,
    wantsOptional: () => (isPlain ? attempt < 2 : random(2) === 0),
    choose: isPlain ? () => 0 : random,
    random,
  };
}

class ExampleBuilder {
  private parts = 0;

  constructor(private readonly strategy: Strategy) {}

  /** Undefined if no value can be built, as in endless recursion. The caller then tries another way. */
  build(field: Field, key: string, variant: number, ancestors: Field[]): Json | undefined {
    const suggested = field.examples[variant] ?? (variant === 0 ? field.default : undefined);
    if (this.strategy.trustsSchema && suggested !== undefined && suggested !== null)
      return suggested;
    const isExhausted = ++this.parts > MAX_PARTS || ancestors.length > MAX_DEPTH;
    const stops = isExhausted || (field.nullable && ancestors.includes(field));
    const value = stops ? undefined : this.buildKind(field, key, variant, ancestors);
    return value === undefined && field.nullable ? null : value;
  }

  private buildKind(
    field: Field,
    key: string,
    variant: number,
    ancestors: Field[],
  ): Json | undefined {
    const { choose, random } = this.strategy;
    const inside = [...ancestors, field];
    switch (field.kind) {
      case 'string':
        return exampleString(field, key, variant + choose(9), random);
      case 'number':
        return exampleNumber(field, variant + choose(9));
      case 'boolean':
        return (variant + choose(2)) % 2 === 0;
      case 'enum':
        return rotated(field.choices, variant + choose(field.choices.length))[0]?.value ?? null;
      case 'union':
        for (const branch of rotated(field.branches, choose(field.branches.length))) {
          const value = ancestors.includes(branch)
            ? undefined
            : this.build(branch, key, variant, inside);
          if (value !== undefined) return value;
        }
        return undefined;
      case 'array':
        return this.buildArray(field, key, variant, inside);
      case 'object':
        return this.buildObject(field, variant, inside);
      case 'json':
        return undefined;
    }
  }

  private buildArray(
    field: FieldOf<'array'>,
    key: string,
    variant: number,
    inside: Field[],
  ): Json[] | undefined {
    const least = numberAt(field.keywords, 'minItems') ?? 0;
    const usual = field.prefix.length || (this.skipsOptional(inside) ? 0 : 1);
    const length = Math.min(
      Math.max(least, usual),
      numberAt(field.keywords, 'maxItems') ?? Infinity,
    );
    if (length > MAX_PARTS) return undefined;
    const items: Json[] = [];
    for (let tries = 0; items.length < length && tries < 3 * length + 10; tries++) {
      const item = this.build(itemField(field, items.length), key, variant + tries, inside);
      if (item === undefined || this.parts > MAX_PARTS) break;
      if (field.keywords.uniqueItems !== true || !items.some((other) => jsonEqual(other, item)))
        items.push(item);
    }
    return items.length >= least ? items : undefined;
  }

  private buildObject(
    field: FieldOf<'object'>,
    variant: number,
    inside: Field[],
  ): JsonObject | undefined {
    const entries: [string, Json][] = [];
    for (const { key, required, field: child } of field.properties) {
      if (!required && (child().deprecated || this.skipsOptional([...inside, child()]))) continue;
      const value = this.build(child(), key, variant, inside);
      if (value !== undefined) entries.push([key, value]);
      else if (required && child().kind !== 'json') return undefined;
    }
    const isMap = field.properties.length === 0 && inside.length > 1 && !this.skipsOptional(inside);
    const wanted = Math.min(
      numberAt(field.keywords, 'minProperties') ?? (isMap ? 1 : 0),
      MAX_PARTS,
    );
    for (let index = 0; field.extra && entries.length < wanted; index++) {
      const value = this.build(field.extra(), 'value', variant + index, inside);
      if (value === undefined) break;
      entries.push([this.buildKey(field, index), value]);
    }
    return Object.fromEntries(entries);
  }

  private buildKey({ keywords }: FieldOf<'object'>, index: number): string {
    const [pattern] = Object.keys(objectAt(keywords, 'patternProperties') ?? {});
    const names = describeSchema({
      type: 'string',
      ...objectAt(keywords, 'propertyNames'),
      ...(pattern && { pattern }),
    });
    const key = this.build(names, 'key', index, []);
    return typeof key === 'string' ? key : `key ${index}`;
  }

  /** Optional parts are left out of a large value, inside a recursion, or if the strategy says so. */
  private skipsOptional(path: Field[]): boolean {
    return (
      this.parts > MAX_OPTIONAL_PARTS ||
      new Set(path).size < path.length ||
      !this.strategy.wantsOptional()
    );
  }
}

function rotated<T>(items: T[], by: number): T[] {
  const start = by % items.length;
  return [...items.slice(start), ...items.slice(0, start)];
}
