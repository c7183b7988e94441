import { msg } from '@/lib/i18n/text';
import { isNumber, isObject, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { mismatchFault, type Fault } from './fault';
import { APPLICATORS, isSchema } from './subschemas';

type Requirement = [expected: string, isMet: (value: Json) => boolean];

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

const isText = (value: Json): boolean => typeof value === 'string';
const isType = (value: Json): boolean => TYPES.some((type) => type === value);
const isCount = (value: Json): boolean =>
  isNumber(value) && Number.isInteger(Number(value)) && Number(value) >= 0;
const isSetOf = (value: Json, isItem: (item: Json) => boolean): boolean =>
  Array.isArray(value) && value.every(isItem) && new Set(value).size === value.length;
const isKeyList = (value: Json): boolean => isSetOf(value, isText);
const isTypeList = (value: Json): boolean =>
  Array.isArray(value) && value.length > 0 && isSetOf(value, isType);
const each = (keywords: string[], requirement: Requirement): [string, Requirement][] =>
  keywords.map((keyword) => [keyword, requirement]);

const REQUIREMENTS = new Map<string, Requirement>([
  [
    'type',
    [
      msg`one of ${TYPES.join(', ')}, or a list of these with no repeats`,
      (value) => isType(value) || isTypeList(value),
    ],
  ],
  ['required', [msg`a list of unique keys`, isKeyList]],
  [
    'dependentRequired',
    [
      msg`an object with lists of keys`,
      (value) => isObject(value) && Object.values(value).every(isKeyList),
    ],
  ],
  ...each(
    ['$anchor', '$dynamicAnchor'],
    [
      msg`a name that starts with a letter`,
      (value) => typeof value === 'string' && /^[A-Za-z_][\w.-]*$/.test(value),
    ],
  ),
  ['multipleOf', [msg`a number greater than 0`, (value) => isNumber(value) && Number(value) > 0]],
  ...each(['enum', 'examples'], [msg`an array`, Array.isArray]),
  ...each(
    ['title', 'description', 'format', 'pattern', 'contentEncoding', 'contentMediaType'],
    [msg`a string`, isText],
  ),
  ...each(['$ref', '$dynamicRef', '$schema', '$id', '$comment'], [msg`a string`, isText]),
  ...each(
    ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
    [msg`a number`, isNumber],
  ),
  ...each(
    ['Length', 'Items', 'Properties', 'Contains'].flatMap((what) => [`min${what}`, `max${what}`]),
    [msg`a non-negative integer`, isCount],
  ),
  ...each(
    ['uniqueItems', 'readOnly', 'writeOnly', 'deprecated'],
    [msg`a boolean`, (value) => typeof value === 'boolean'],
  ),
  ...each(APPLICATORS.one, [msg`a schema`, isSchema]),
  ...each(APPLICATORS.list, [
    msg`a list of at least one schema`,
    (value) => Array.isArray(value) && value.length > 0 && value.every(isSchema),
  ]),
  ...each(APPLICATORS.map, [msg`an object`, isObject]),
]);

/** The invalid keyword values of one subschema, in the root's dialect (by default 2020-12). */
export function keywordFaults(schema: JsonObject, root: Json | undefined): Fault[] {
  const dialect = stringAt(root, '$schema') ?? '';
  return Object.entries(schema).flatMap(([keyword, value]) => {
    if (APPLICATORS.map.includes(keyword) && isObject(value)) {
      return Object.entries(value)
        .filter(([, part]) => !isSchema(part) && !(keyword === 'dependencies' && isKeyList(part)))
        .map(([key, part]) => mismatchFault([keyword, key], keyword, msg`a schema`, part));
    }
    if (
      keyword === '$id' &&
      typeof value === 'string' &&
      /#./.test(value) &&
      !/draft-0/.test(dialect)
    )
      return mismatchFault([keyword], keyword, msg`a URI with no fragment`, value);
    const [expected, isMet] = REQUIREMENTS.get(keyword) ?? [];
    const isOlderUse =
      (keyword === 'items' && Array.isArray(value) && /draft-0|2019-09/.test(dialect)) ||
      (keyword.startsWith('exclusive') && typeof value === 'boolean' && /draft-04/.test(dialect));
    return !expected || isOlderUse || isMet?.(value)
      ? []
      : mismatchFault([keyword], keyword, expected, value);
  });
}
