import { tryParseJson } from '@/lib/json/text';
import { isNumber, type Json } from '@/lib/json/value';
import type { Field } from './field';
import { isOfKind } from './layout';
import { readNumberText } from './number-text';

/** Replaces each union with its branches. A value has to fit one of the resulting fields. */
export function alternativesOf(fields: Field[]): Field[] {
  return fields.flatMap((field) => (field.kind === 'union' ? field.branches : field));
}

/** Converts typed text to a value of one of these fields. Undefined if it fits none. */
export function typedValue(fields: Field[], text: string): Json | undefined {
  const alternatives = alternativesOf(fields);
  const json = tryParseJson(text);
  const fits = (value: Json | undefined): boolean =>
    value !== undefined && alternatives.some((field) => matchesType(field, value));

  if (json === null && fields.some(({ nullable }) => nullable)) return null;
  // If both "1" and 1 would fit, as in `int | str`, the JSON reading wins.
  if (typeof json !== 'string' && fits(json)) return json;
  if (fits(text)) return text;
  // If the text does not fit as a string, accept `007`, full-width digits and Python's `True`.
  const lenient = /^(?:true|false)$/i.test(text)
    ? text.toLowerCase() === 'true'
    : readNumberText(text);
  return fits(lenient) ? lenient : undefined;
}

/** Bounds and patterns are not checked here, but by the validator. */
export function matchesType(field: Field, value: Json): boolean {
  const isFraction = isNumber(value) && !Number.isInteger(Number(value));
  return isOfKind(field, value) && !(field.kind === 'number' && field.integer && isFraction);
}
