import { isNumber, numberAt, type JsonObject } from '@/lib/json/value';
import type { Case, Kind } from './cases';
import { boundsWithin } from './constraints';

/** The ending of the keywords that bound each kind, as in `maximum` and `maxLength`. */
const MEASURES: Partial<Record<Kind, string>> = {
  integer: 'imum',
  number: 'imum',
  string: 'Length',
  array: 'Items',
  object: 'Properties',
};

/** Whether a case provably satisfies a schema's bounds and its `multipleOf`. */
export function keepsLimits(one: Case, schema: JsonObject): boolean {
  const { kind } = one;
  const measure = MEASURES[kind];
  if (!measure) return true;
  const parts = [...one.parts, impliedLimits(one)].map((part) => ({ ...part, type: kind }));
  if (!boundsWithin(parts, { ...schema, type: kind }, measure)) return false;
  const step = numberAt(schema, 'multipleOf');
  if (step === undefined || measure !== 'imum') return true;
  const steps = [
    ...one.parts.map((part) => numberAt(part, 'multipleOf')),
    kind === 'integer' ? 1 : undefined,
    numberAt(one.value),
  ];
  return steps.some((own) => own !== undefined && Number.isInteger(own / step));
}

function impliedLimits({ value }: Case): JsonObject {
  if (isNumber(value)) return { minimum: value, maximum: value };
  if (typeof value !== 'string') return {};
  const { length } = Array.from(value);
  return { minLength: length, maxLength: length };
}
