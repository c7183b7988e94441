import {
  at,
  isNumber,
  isObject,
  jsonEqual,
  withKey,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { ANY_FIELD } from './describe';
import type { Choice, Field, FieldOf } from './field';

// A form has no state of its own: it is laid out from a field and a JSON value, and each control
// replaces its own part of that value. So what the user does not touch cannot change.

const MAX_CHECKBOXES = 40;

export interface Member {
  key: string;
  field: Field;
  value: Json | undefined;
  required: boolean;
  /** False for an entry of a map, and for a key that the schema does not know. */
  declared: boolean;
}

/** Whether a field's control can show the value. If not, the value is edited as JSON in place. */
export function canShow(field: Field, value: Json | undefined): boolean {
  if (field.kind === 'json') return false;
  // A number input keeps non-numeric text, so that the user can correct it or send it as it is.
  return (
    value === undefined ||
    value === null ||
    isOfKind(field, value) ||
    (field.kind === 'number' && typeof value === 'string')
  );
}

export function isOfKind(field: Field, value: Json): boolean {
  switch (field.kind) {
    case 'string':
    case 'boolean':
      return typeof value === field.kind;
    case 'number':
      return isNumber(value);
    case 'enum':
      return field.choices.some((choice) => jsonEqual(choice.value, value));
    case 'object':
      return isObject(value);
    case 'array':
      return Array.isArray(value);
    case 'union':
      return field.branches.some((branch) => canShow(branch, value));
    case 'json':
      return true;
  }
}

/** The declared properties, set or not, and then any other keys that the value has. */
export function membersOf(field: FieldOf<'object'>, object: JsonObject): Member[] {
  const declaredKeys = new Set(field.properties.map(({ key }) => key));
  const others = Object.entries(object).filter(([key]) => !declaredKeys.has(key));
  return [
    ...field.properties.map(({ key, required, field: child }) => ({
      key,
      field: child(),
      value: at(object, key),
      required,
      declared: true,
    })),
    ...others.map(([key, value]) => ({
      key,
      field: field.extra?.() ?? ANY_FIELD,
      value,
      required: false,
      declared: false,
    })),
  ];
}

export function itemField(field: FieldOf<'array'>, index: number): Field {
  return (field.prefix[index] ?? field.item)?.() ?? ANY_FIELD;
}

/** The choices to offer as checkboxes, if the array is a set of them and holds nothing else. */
export function multipleChoices(field: FieldOf<'array'>, items: Json[]): Choice[] | undefined {
  const item = field.prefix.length === 0 ? field.item?.() : undefined;
  if (item?.kind !== 'enum' || item.nullable || item.choices.length > MAX_CHECKBOXES)
    return undefined;
  const ticked = item.choices.filter((choice) =>
    items.some((value) => jsonEqual(value, choice.value)),
  );
  return ticked.length === items.length ? item.choices : undefined;
}

/** A copy with one member set or removed. Declared keys come in the schema's order, as on screen. */
export function withMember(
  field: FieldOf<'object'>,
  object: JsonObject,
  key: string,
  value: Json | undefined,
): JsonObject {
  const changed = withKey(object, key, value);
  const declared = field.properties.filter((property) => Object.hasOwn(changed, property.key));
  return { ...Object.fromEntries(declared.map((property) => [property.key, null])), ...changed };
}

export function hasChildRows(field: Field, value: Json | undefined): boolean {
  if (field.kind === 'object') return isObject(value) && membersOf(field, value).length > 0;
  return (
    field.kind === 'array' &&
    Array.isArray(value) &&
    value.length > 0 &&
    !multipleChoices(field, value)
  );
}
