import { toPointer } from '@/lib/json/pointer';
import { arrayAt, at, jsonEqual, stringAt, type Json, type JsonPath } from '@/lib/json/value';

/** What the user has typed in a field's JSON box, while it does not parse. */
export interface BrokenField {
  path: JsonPath;
  typed: string;
}

export function brokenFieldAt(fields: BrokenField[], path: JsonPath): BrokenField | undefined {
  return fields.find((field) => toPointer(field.path) === toPointer(path));
}

export function hasBrokenFieldBelow(fields: BrokenField[], path: JsonPath): boolean {
  return fields.some((field) => toPointer(field.path).startsWith(`${toPointer(path)}/`));
}

/** A copy with the text at `path` set, or removed if there is none. */
export function withBrokenField(
  fields: BrokenField[],
  path: JsonPath,
  typed: string | undefined,
): BrokenField[] {
  const replaced = brokenFieldAt(fields, path);
  const others = fields.filter((field) => field !== replaced);
  return typed === undefined ? others : [...others, { path, typed }];
}

/** The fields that an edit of the form's value has neither replaced nor removed. */
export function untouchedFields(fields: BrokenField[], before: Json, after: Json): BrokenField[] {
  return fields.filter(
    ({ path }) =>
      (at(after, ...path.slice(0, -1)) ?? null) !== null &&
      jsonEqual(at(before, ...path), at(after, ...path)),
  );
}

export function readBrokenFields(stored: Json | undefined): BrokenField[] {
  return (arrayAt(stored) ?? []).map((field) => ({
    path: (arrayAt(field, 'path') ?? []).map((step) => stringAt(step) ?? Number(step)),
    typed: stringAt(field, 'typed') ?? '',
  }));
}
