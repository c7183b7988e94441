import type { OutputUnit } from '@cfworker/json-schema';
import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, typeOf, type Json } from '@/lib/json/value';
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

const REQUIREMENTS: Partial<Record<string, string>> = {
  minimum: msg`must be at least #`,
  maximum: msg`must be at most #`,
  exclusiveMinimum: msg`must be greater than #`,
  exclusiveMaximum: msg`must be less than #`,
  multipleOf: msg`must be a multiple of #`,
  minLength: msg`must have a length of at least #`,
  maxLength: msg`must have a length of at most #`,
  pattern: msg`must match /#/`,
  minItems: msg`has too few items: the minimum is #`,
  maxItems: msg`has too many items: the maximum is #`,
  uniqueItems: msg`must not repeat an item`,
  minProperties: msg`has too few keys: the minimum is #`,
  maxProperties: msg`has too many keys: the maximum is #`,
  not: msg`is ruled out by the schema's "not"`,
  false: msg`is not allowed by the schema`,
};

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
  // zod repeats a format as a long pattern. The format's name makes a clearer message.
  const format = at(holder, 'format');
  if (format !== undefined && (keyword === 'format' || keyword === 'pattern')) {
    const name = excerpt(displayText(format), QUOTE_LENGTH);
    return [{ path, keyword, message: msg`must have the format ${explainFormat(name)}` }];
  }
  switch (keyword) {
    case 'type':
      return [
        mismatchFault(
          path,
          keyword,
          [rule]
            .flat()
            .map((type) => withArticle(displayText(type)))
            .join(' or '),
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
          excerpt([rule].flat().map(quote).join(' or '), 3 * QUOTE_LENGTH),
          value,
        ),
      ];
    case 'required':
      return [
        { path: [...path, /"(.*)"/s.exec(error)?.[1] ?? ''], keyword, message: msg`is required` },
      ];
    default: {
      const message = REQUIREMENTS[keyword]?.replace('#', () =>
        excerpt(displayText(rule), QUOTE_LENGTH),
      );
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
  const type = typeOf(value);
  const actual = ['object', 'array', 'null'].includes(type)
    ? withArticle(type)
    : msg`the ${type} ${quote(value)}`;
  return { path, keyword, expected, message: msg`must be ${expected}, but is ${actual}` };
}

function displayText(value: Json): string {
  return typeof value === 'string' ? value : stringifyJson(value);
}

function quote(value: Json): string {
  return excerpt(stringifyJson(value), QUOTE_LENGTH);
}

export function withArticle(type: string): string {
  return type === 'null' ? type : `${/^[aeiou]/.test(type) ? 'an' : 'a'} ${type}`;
}
