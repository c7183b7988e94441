import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { parseJson } from '@/lib/json/text';
import { arrayAt, at, objectAt, withKey, type Json, type JsonObject } from '@/lib/json/value';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import { nearMatch } from '@/lib/text/near-match';
import { quoted } from '@/lib/text/plain';
import { contradictsTags } from './branches';
import { ANY_FIELD, describeSchema } from './describe';
import type { Field, FieldOf } from './field';
import { typeLabel } from './hints';
import { itemField, membersOf } from './layout';
import { alternativesOf, typedValue } from './typed-text';

const LISTED_CHOICES = 12;
const INDEX = /^(?:0|[1-9]\d*)$/;

/** `key=text`, which is converted to the schema's type, or `key:=JSON`, which is used as given. */
export interface Assignment {
  key: string;
  text: string;
  json: Json | undefined;
}

type TrackedAssignment = Assignment & { isRepeat: boolean };

export function parseAssignment(word: string): Assignment {
  const [, key, isJson, text] = /^([^={]+?)(:?)=(.*)$/s.exec(word) ?? [];
  if (key === undefined || text === undefined) {
    const fix = word.startsWith('{')
      ? msg`Give JSON with --args.`
      : msg`Use a plain =, with no space around it, and quote a value that has spaces.`;
    throw new InputError(msg`${quoted(word)} is not of the form key=value. ${fix}`);
  }
  if (key.split('.').length > MAX_JSON_DEPTH)
    throw new InputError(
      msg`${quoted(key)} is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`,
    );
  try {
    return { key, text, json: isJson ? parseJson(text) : undefined };
  } catch (error) {
    throw new InputError(msg`${key}:= needs JSON (${messageOf(error)}). For text, write ${key}=…`);
  }
}

/** Builds an arguments object from one assignment at a time. */
export class AssignedArguments {
  /** The paths that the schema does not declare. They are sent anyway. */
  readonly undeclared: string[] = [];
  private readonly root: Field;
  /** The dotted paths that were assigned, and their ancestors. */
  private readonly assigned = new Set<string>();

  constructor(
    schema: Json,
    public value: JsonObject = {},
  ) {
    const root = (this.root = describeSchema(schema));
    if (root.kind === 'object' && !root.extra)
      this.undeclared.push(
        ...membersOf(root, value).flatMap(({ key, declared }) => (declared ? [] : key)),
      );
  }

  /** Overrides any initial value at the key. Repeating a key is allowed only to append to an array. */
  assign(assignment: Assignment): void {
    const { key } = assignment;
    const isDeclared =
      this.root.kind === 'object' && this.root.properties.some((property) => property.key === key);
    const steps = (isDeclared ? key : key.replace(/(?<=.)\[(\d+)\]/g, '.$1')).split('.');
    const given = { ...assignment, isRepeat: this.assigned.has(steps.join('.')) };
    this.value = objectAt(this.place([this.root], this.value, steps, given)) ?? this.value;
    for (const last of steps.keys()) this.assigned.add(steps.slice(0, last + 1).join('.'));
  }

  private place(
    fields: Field[],
    current: Json | undefined,
    steps: string[],
    given: TrackedAssignment,
  ): Json {
    const [step] = steps;
    if (step === undefined) return this.leaf(fields, current, given);
    const alternatives = alternativesOf(fields);
    const arrays = alternatives.filter((field) => field.kind === 'array');
    const objects = branchesMatchingTags(
      current,
      alternatives.filter((field) => field.kind === 'object'),
    );
    const isRoot = current === this.value;

    if (!isRoot && arrays.length > 0 && INDEX.test(step) && !objectAt(current)) {
      const [items, index] = [arrayAt(current) ?? [], Number(step)];
      if (index > items.length)
        throw new InputError(
          msg`${given.key} leaves a gap. Items count from 0, and the next is ${items.length}.`,
        );
      const inner = arrays.map((array) => itemField(array, index));
      return items.toSpliced(index, 1, this.place(inner, items[index], steps.slice(1), given));
    }
    if (!isRoot && objects.length === 0 && !alternatives.some(({ kind }) => kind === 'json')) {
      const parent = given.key.split('.').slice(0, -steps.length).join('.');
      const fix =
        arrays.length > 0
          ? msg`Number its items, as in ${parent}.0.`
          : msg`It has no keys or items.`;
      throw new InputError(
        msg`${given.key} cannot be set: ${parent} is of type ${labelOf(fields)}. ${fix}`,
      );
    }

    const object = objectAt(current) ?? {};
    const properties = objects.flatMap((field) => field.properties);
    // A declared key may itself contain dots, so the longest match wins.
    const key =
      steps
        .map((_, dropped) => steps.slice(0, steps.length - dropped).join('.'))
        .find((joined) => properties.some((property) => property.key === joined)) ?? step;
    const declared = properties
      .filter((property) => property.key === key)
      .map(({ field }) => field());
    const inner = declared.length > 0 ? declared : this.otherKeyFields(objects, object, key, given);
    const rest = steps.slice(key.split('.').length);
    return withKey(object, key, this.place(inner, at(object, key), rest, given));
  }

  private leaf(fields: Field[], current: Json | undefined, given: TrackedAssignment): Json {
    const earlier = given.isRepeat ? current : undefined;
    const value = given.json === undefined ? leafValue(fields, earlier, given) : given.json;
    const appendsItem =
      Array.isArray(earlier) && Array.isArray(value) && !given.text.startsWith('[');
    if (earlier === undefined || appendsItem) return value;
    throw new InputError(msg`${given.key} is given twice. Keep one.`);
  }

  private otherKeyFields(
    objects: FieldOf<'object'>[],
    object: JsonObject,
    key: string,
    given: Assignment,
  ): Field[] {
    const extraFields = objects.flatMap(({ extra }) => extra?.() ?? []);
    if (extraFields.length > 0) return extraFields;
    if (given.json !== undefined || objects.length === 0) return [ANY_FIELD];
    const unset = objects
      .flatMap(({ properties }) => properties.map((property) => property.key))
      .filter((other) => !Object.hasOwn(object, other));
    const meant = nearMatch(key, unset);
    if (meant !== undefined) {
      throw new InputError(
        msg`There is no argument ${key}. Did you mean ${meant}? To send it anyway, write ${given.key}:=JSON.`,
      );
    }
    this.undeclared.push(given.key);
    return [ANY_FIELD];
  }
}

/** The branches whose tags agree with the value so far, or all branches if none agrees. */
function branchesMatchingTags(
  value: Json | undefined,
  branches: FieldOf<'object'>[],
): FieldOf<'object'>[] {
  const fitting = branches.filter((branch) => !contradictsTags(branch, (key) => at(value, key)));
  return fitting.length > 0 ? fitting : branches;
}

/** Converts the text to the field's type. For an array field, a single item is appended. */
function leafValue(fields: Field[], current: Json | undefined, { key, text }: Assignment): Json {
  const whole = typedValue(fields, text);
  if (whole !== undefined) return whole;
  const alternatives = alternativesOf(fields);
  const items = arrayAt(current) ?? [];
  const arrays = alternatives.filter((field) => field.kind === 'array');
  // `[a,b]` is not an item, but an array whose quotes a shell has removed.
  const item = text.startsWith('[')
    ? undefined
    : typedValue(
        arrays.map((array) => itemField(array, items.length)),
        text,
      );
  if (item !== undefined) return [...items, item];

  const isNested = arrays.length > 0 || alternatives.some(({ kind }) => kind === 'object');
  const fix = isNested
    ? msg`Give it as JSON, or its parts as ${key}.${arrays.length > 0 ? '0' : 'key'}=value.`
    : msg`To send it anyway, write ${key}:=JSON.`;
  throw new InputError(
    msg`${key} must be ${expectation(fields)}, and ${quoted(text)} is not. ${fix}`,
  );
}

function expectation(fields: Field[]): string {
  const alternatives = alternativesOf(fields);
  const labels = alternatives.flatMap((field) =>
    field.kind === 'enum' ? field.choices.map(({ label }) => label) : [],
  );
  if (alternatives.some(({ kind }) => kind !== 'enum')) return msg`of type ${labelOf(fields)}`;
  const listed =
    labels.length > LISTED_CHOICES ? [...labels.slice(0, LISTED_CHOICES), '…'] : labels;
  return msg`one of ${listed.join(', ')}`;
}

function labelOf(fields: Field[]): string {
  return [...new Set(fields.map(typeLabel))].join(' | ');
}
