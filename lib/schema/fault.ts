import type { OutputUnit } from '@cfworker/json-schema';
import { msg } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, typeOf, type Json } from '@/lib/json/value';
import { joinedByOr } from '@/lib/text/conjunctions';
import { excerpt } from '@/lib/text/plain';
import { explainFormat } from './formats';

const QUOTE_LENGTH = 60;

/** One way in which a value breaks its schema. */
export interface Fault {
  path: string[];
  keyword: string;
  /** Completes a sentence whose subject is the value at `path`. */
  message: string;
  /** The expected type or values. Set only if the value has the wrong type, constant or enum value. */
  expected?: string;
}

const REQUIREMENTS: Partial<Record<string, (rule: string) => string>> = {
  minimum: (rule) => msg`must be at least ${rule}`,
  maximum: (rule) => msg`must be at most ${rule}`,
  exclusiveMinimum: (rule) => msg`must be greater than ${rule}`,
  exclusiveMaximum: (rule) => msg`must be less than ${rule}`,
  multipleOf: (rule) => msg`must be a multiple of ${rule}`,
  minLength: (rule) => msg`must have a length of at least ${rule}`,
  maxLength: (rule) => msg`must have a length of at most ${rule}`,
  pattern: (rule) => msg`must match /${rule}/`,
  minItems: (rule) => msg`has too few items: the minimum is ${rule}`,
  maxItems: (rule) => msg`has too many items: the maximum is ${rule}`,
  uniqueItems: () => msg`must not repeat an item`,
  minProperties: (rule) => msg`has too few keys: the minimum is ${rule}`,
  maxProperties: (rule) => msg`has too many keys: the maximum is ${rule}`,
  format: (rule) => msg`must have the format ${explainFormat(rule)}`,
  not: () => msg`is ruled out by the schema's "not"`,
  false: () => msg`is not allowed by the schema`,
};

const TYPE_PHRASES = new Map([
  ['null', 'null'],
  ['string', msg`a string`],
  ['number', msg`a number`],
  ['integer', msg`an integer`],
  ['boolean', msg`a boolean`],
  ['array', msg`an array`],
  ['object', msg`an object`],
]);

/** Rewords one of the validator's errors. `holder` is the schema that has the broken keyword. */
export function explainKeyword(
  { keyword, error }: OutputUnit,
  path: string[],
  holder: Json | undefined,
  value: Json | undefined,
): Fault[] {
  const rule = at(holder, keyword) ?? null;
  // The validator does not support OpenAPI's `nullable`.
  if (value === null && at(holder, 'nullable') === true) return [];
  switch (keyword) {
    case 'type':
      return [
        mismatchFault(
          path,
          keyword,
          joinedByOr([rule].flat().map((type) => withArticle(asText(type)))),
          value,
        ),
      ];
    case 'const':
      return [mismatchFault(path, keyword, quote(rule), value)];
    case 'enum':
      return [
        mismatchFault(
          path,
          keyword,
          excerpt(joinedByOr([rule].flat().map(quote)), 3 * QUOTE_LENGTH),
          value,
        ),
      ];
    case 'required':
      return [
        { path: [...path, /"(.*)"/s.exec(error)?.[1] ?? ''], keyword, message: msg`is required` },
      ];
    default: {
      const message = REQUIREMENTS[keyword]?.(excerpt(asText(rule), QUOTE_LENGTH));
      return [
        {
          path,
          keyword,
          message: message ?? msg`breaks "${keyword}": ${error.replace(/\.$/, '')}`,
        },
      ];
    }
  }
}

export function mismatchFault(
  path: string[],
  keyword: string,
  expected: string,
  value: Json = null,
): Fault {
  const actual = describeValue(value);
  return { path, keyword, expected, message: msg`must be ${expected}, but is ${actual}` };
}

function describeValue(value: Json): string {
  const type = typeOf(value);
  if (type === 'string') return msg`the string ${quote(value)}`;
  if (type === 'number') return msg`the number ${quote(value)}`;
  return type === 'boolean' ? msg`the boolean ${quote(value)}` : withArticle(type);
}

function quote(value: Json): string {
  return excerpt(stringifyJson(value), QUOTE_LENGTH);
}

export function withArticle(type: string): string {
  return TYPE_PHRASES.get(type) ?? `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`;
}

/** The same for a type as Zod's issues name it. */
export function zodTypePhrase(type: string): string {
  return withArticle(stringAt({ int: 'integer', record: 'object' }, type) ?? type);
}
