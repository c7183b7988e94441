import { shown, type Mismatch } from '@/lib/checks/judge';
import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import {
  arrayAt,
  at,
  isNumber,
  isObject,
  jsonEqual,
  type Json,
  type JsonObject,
  type JsonPath,
} from '@/lib/json/value';
import { bestBranch } from '@/lib/schema/branches';
import { ANY_FIELD } from '@/lib/schema/describe';
import type { Field } from '@/lib/schema/field';
import { itemField } from '@/lib/schema/layout';
import { ANY_OF, type ExpectedCall } from './eval';

/**
 * Where a call's arguments are not the expected ones. Objects match as a subset, and arrays item by
 * item. A key that the model left out has the default of `input`, the tool's schema.
 */
export function argumentMismatches(
  { arguments: expectedArguments = {}, exact = false }: ExpectedCall,
  written: JsonObject,
  input: Field,
): Mismatch[] {
  function compare(
    expected: Json,
    given: Json | undefined,
    field: Field,
    path: JsonPath,
  ): Mismatch[] {
    const actual = given === undefined ? field.default : given;
    const alternatives = isObject(expected) ? arrayAt(expected, ANY_OF) : undefined;
    if (alternatives) {
      if (alternatives.some((one) => compare(one, given, field, path).length === 0)) return [];
      return [mismatch(path, msg`one of ${shown(alternatives)}`, given, field)];
    }
    const holder = branchFor(field, actual);
    if (isObject(expected) && isObject(actual)) {
      const keys = new Set([...Object.keys(expected), ...(exact ? Object.keys(actual) : [])]);
      return [...keys].flatMap((key) => {
        const [wanted, part, inner] = [at(expected, key), at(actual, key), memberOf(holder, key)];
        if (wanted !== undefined) return compare(wanted, part, inner, [...path, key]);
        const isDefault = given === undefined || jsonEqual(part, inner.default);
        return isDefault ? [] : [mismatch([...path, key], msg`nothing`, part, inner)];
      });
    }
    if (Array.isArray(expected) && Array.isArray(actual) && expected.length === actual.length)
      return expected.flatMap((item, index) => {
        const inner = holder.kind === 'array' ? itemField(holder, index) : ANY_FIELD;
        return compare(item, actual[index], inner, [...path, index]);
      });
    const isSame =
      isNumber(expected) && isNumber(actual)
        ? decimalForm(String(expected)) === decimalForm(String(actual))
        : expected === actual;
    return isSame ? [] : [mismatch(path, shown(expected), given, field)];
  }
  return compare(expectedArguments, written, input, []);
}

function mismatch(
  path: JsonPath,
  expected: string,
  given: Json | undefined,
  field: Field,
): Mismatch {
  const absent =
    field.default === undefined
      ? msg`nothing`
      : msg`nothing (the default is ${shown(field.default)})`;
  return { at: toPointer(path), expected, actual: given === undefined ? absent : shown(given) };
}

function branchFor(field: Field, value: Json | undefined): Field {
  if (field.kind !== 'union' || value === undefined) return field;
  return field.branches[bestBranch(field, value)] ?? ANY_FIELD;
}

function memberOf(holder: Field, key: string): Field {
  if (holder.kind !== 'object') return ANY_FIELD;
  const declared = holder.properties.find((property) => property.key === key);
  // The default in the schema of a map's values gives no value to a key that is absent.
  return declared?.field() ?? { ...(holder.extra?.() ?? ANY_FIELD), default: undefined };
}

/** One spelling for each value, without rounding: `1.50` and `15e-1` both give `15e-1`. */
function decimalForm(number: string): string {
  const [mantissa = '', exponent = '0'] = number.toLowerCase().split('e');
  const [whole = '', fraction = ''] = mantissa.replace('-', '').split('.');
  const digits = (whole + fraction).replace(/^0+/, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  if (end === 0) return '0';
  const power = BigInt(exponent) + BigInt(digits.length - end - fraction.length);
  return `${mantissa.startsWith('-') ? '-' : ''}${digits.slice(0, end)}e${power}`;
}
