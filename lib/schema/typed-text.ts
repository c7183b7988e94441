import { tryParseJson } from '@/lib/json/text';
import { isNumber, type Json } from '@/lib/json/value';
import type { Field } from './field';
import { isOfKind } from './layout';
import { readNumberText } from './number-text';

/** The fields that are no union, of which a value has to fit one. */
export function alternativesOf(fields: Field[]): Field[] {
  return fields.flatMap((field) => (field.kind === 'union' ? field.branches : field));
}

/** What a typed text stands for in one of these fields. Undefined if it fits none. */
export function typedValue(fields: Field[], text: string): Json | undefined {
  const alternatives = alternativesOf(fields);
  const json = tryParseJson(text);
  const fits = (value: Json | undefined): boolean =>
    value !== undefined && alternatives.some((field) => holds(field, value));

  if (json === null && fields.some(({ nullable }) => nullable)) return null;
  // Between "1" and 1 in one enum, or in `int | str`, what reads as JSON is taken as JSON.
  if (typeof json !== 'string' && fits(json)) return json;
  if (fits(text)) return text;
  // Only where no string may stand: `007`, full-width digits, and Python's `True`.
  const lenient = /^(?:true|false)$/i.test(text)
    ? text.toLowerCase() === 'true'
    : readNumberText(text);
  return fits(lenient) ? lenient : undefined;
}

/** By its type alone. Bounds and patterns are the validator's. */
export function holds(field: Field, value: Json): boolean {
  const isFraction = isNumber(value) && !Number.isInteger(Number(value));
  return isOfKind(field, value) && !(field.kind === 'number' && field.integer && isFraction);
}
