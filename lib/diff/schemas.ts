import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { jsonEqual, type Json } from '@/lib/json/value';
import { ANY_FIELD, describeSchema } from '@/lib/schema/describe';
import type { Field, FieldOf } from '@/lib/schema/field';
import { alternativesOf } from '@/lib/schema/typed-text';
import { candidatesAmong, haveConflictingTags, pairUp, uncovered } from './alternatives';
import { compareConstraints, type Shift } from './constraints';
import { textsOf, verbFor, type Texts } from './texts';

const MAX_COMPARED_FIELDS = 50_000;
const MAX_DEPTH = 256;

/** How a part of a schema changed. Whether that breaks a client depends on who sends the value. */
export type Effect =
  Shift | 'added' | 'added as required' | 'removed' | 'closed' | 'opened' | 'harmless';

/** The effects that break a client, which still sends the old inputs and expects the old outputs. */
export const BREAKS: Record<'input' | 'output', Effect[]> = {
  input: ['narrowed', 'shifted', 'added as required', 'removed', 'closed'],
  output: ['widened', 'shifted', 'removed'],
};

export interface SchemaChange {
  /** Such as `items[].sku`. Empty for the root. */
  path: string;
  effect: Effect;
  /** Completes a sentence whose subject is the value at `path`. */
  text: string;
  /** Set if the change is to a description. */
  texts?: Texts;
}

/** The differences in the values that two schemas allow, however each schema is written. */
export function compareSchemas(before: Json, after: Json): SchemaChange[] {
  if (jsonEqual(before, after)) return [];
  const comparison = new Comparison(before, after);
  comparison.fields(describeSchema(before), describeSchema(after), []);
  return comparison.changes;
}

export function pathText(path: string[]): string {
  return path.join('.').replaceAll('.[', '[');
}

/** A comparison that is made only to learn whether it has a breaking change. */
interface Trial {
  outer: Comparison;
  breaks: Effect[];
}

class Comparison {
  readonly changes: SchemaChange[] = [];
  /** A shared or recursive definition is compared only where it first appears. */
  private readonly compared = new Map<Field, Set<Field>>();
  /** Trials share a separate budget, so that they cannot exhaust the main comparison's. */
  private readonly budget: { left: number };
  private readonly trialBudget: { left: number };
  private readonly objectTexts = new Set<string>();
  private hasFailed = false;

  constructor(
    private readonly oldRoot: Json,
    private readonly newRoot: Json,
    private readonly trial?: Trial,
  ) {
    this.trialBudget = trial?.outer.trialBudget ?? { left: MAX_COMPARED_FIELDS };
    this.budget = trial ? this.trialBudget : { left: MAX_COMPARED_FIELDS };
  }

  fields(before: Field, after: Field, path: string[]): void {
    if (this.hasFailed || this.hasCompared(before, after) || this.budget.left < 0) return;
    this.compared.set(before, (this.compared.get(before) ?? new Set<Field>()).add(after));
    if (--this.budget.left < 0 || path.length > MAX_DEPTH) {
      this.budget.left = -1;
      this.note([], 'shifted', msg`is too large to compare completely`);
      return;
    }
    this.descriptions(before, after, path);
    if (before.kind !== 'json' && after.kind !== 'json') this.alternatives(before, after, path);
    else if (!jsonEqual(before.keywords, after.keywords))
      this.note(path, 'shifted', msg`has changed in a way that cannot be judged`);
  }

  private descriptions({ description: old }: Field, after: Field, path: string[]): void {
    if (old === after.description) return;
    const texts = textsOf(old, after.description);
    // A shared object's description appears wherever the object is used, and is reported once.
    const key = JSON.stringify(texts);
    if (after.kind === 'object' && this.objectTexts.has(key)) return;
    if (after.kind === 'object') this.objectTexts.add(key);
    const text = msg`description ${verbFor(old, after.description)}`;
    this.changes.push({ path: pathText(path), effect: 'harmless', text, texts });
  }

  private hasCompared(before: Field, after: Field): boolean {
    return (
      this.compared.get(before)?.has(after) === true ||
      this.trial?.outer.hasCompared(before, after) === true
    );
  }

  /** Whether `after` can replace `before` without a breaking change on this side. */
  private canReplace(
    before: Field,
    after: Field,
    side: keyof typeof BREAKS,
    path: string[],
  ): boolean {
    if (this.trialBudget.left < 0 || before.kind !== after.kind) return false;
    if (haveConflictingTags(before, after)) return false;
    this.trialBudget.left--;
    const trial = new Comparison(this.oldRoot, this.newRoot, { outer: this, breaks: BREAKS[side] });
    trial.sameKind(before, after, path);
    return trial.budget.left >= 0 && !trial.hasFailed;
  }

  private alternatives(before: Field, after: Field, path: string[]): void {
    const [old, current] = [alternativesOf([before]), alternativesOf([after])];
    const pairs = pairUp(old, current);
    const paired = new Set(pairs.values());
    const [oldLike, currentLike] = [candidatesAmong(old), candidatesAmong(current)];
    const lost = uncovered(
      before,
      after,
      (one) =>
        pairs.has(one) ||
        currentLike(one).some((other) => this.canReplace(one, other, 'input', path)),
    );
    const gained = uncovered(
      after,
      before,
      (one) =>
        paired.has(one) ||
        oldLike(one).some((other) => this.canReplace(other, one, 'output', path)),
    );
    if (lost && gained) this.note(path, 'shifted', msg`allows ${gained} in place of ${lost}`);
    else if (lost) this.note(path, 'narrowed', msg`no longer allows ${lost}`);
    else if (gained) this.note(path, 'widened', msg`now also allows ${gained}`);
    if (!jsonEqual(before.default ?? null, after.default ?? null))
      this.note(
        path,
        'harmless',
        after.default === undefined
          ? msg`has no default now`
          : msg`now defaults to ${stringifyJson(after.default)}`,
      );
    for (const [one, other] of pairs) this.sameKind(one, other, path);
  }

  private sameKind(before: Field, after: Field, path: string[]): void {
    if (before.kind === 'number' && after.kind === 'number' && before.integer !== after.integer)
      this.note(
        path,
        after.integer ? 'narrowed' : 'widened',
        after.integer ? msg`must now be an integer` : msg`may now have a fraction`,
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
    // If a nested object becomes a map, its old properties are compared with the map's values.
    const mapValues = path.length > 0 && after.properties.length === 0 ? after.extra : undefined;
    for (const old of before.properties) {
      const inner = [...path, old.key];
      const current =
        remaining.get(old.key) ?? (mapValues && { required: false, field: mapValues });
      remaining.delete(old.key);
      if (!current) {
        this.note(inner, 'removed', msg`was removed`);
        continue;
      }
      if (old.required !== current.required)
        this.note(
          inner,
          current.required ? 'narrowed' : 'widened',
          current.required ? msg`is now required` : msg`is no longer required`,
        );
      this.fields(old.field(), current.field(), inner);
    }
    for (const { key, required, field } of remaining.values()) {
      this.note(
        [...path, key],
        required ? 'added as required' : 'added',
        required ? msg`is new, and required` : msg`is new, and optional`,
      );
      // If the old schema was a map, it already gave this key a type.
      const earlier = before.extra?.();
      if (earlier && earlier.typeName !== ANY_FIELD.typeName)
        this.fields(earlier, field(), [...path, key]);
    }

    const [wasClosed, isClosed] = [before, after].map(
      ({ keywords }) => keywords.additionalProperties === false,
    );
    if (wasClosed !== isClosed)
      this.note(
        path,
        isClosed ? 'closed' : 'opened',
        isClosed ? msg`no longer allows other keys` : msg`now allows other keys`,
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
          old ? msg`is no longer allowed` : msg`is now allowed`,
        );
    }
  }

  private note(path: string[], effect: Effect, text: string): void {
    if (this.trial?.breaks.includes(effect)) this.hasFailed = true;
    this.changes.push({ path: pathText(path), effect, text });
  }
}
