import { isNumber, isObject, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { mismatchFault, type Fault } from './fault';
import { APPLICATORS } from './subschemas';

type Demand = [expected: string, isMet: (value: Json) => boolean];

const TYPES = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];

const isSchema = (value: Json): boolean => isObject(value) || typeof value === 'boolean';
const isText = (value: Json): boolean => typeof value === 'string';
const isType = (value: Json): boolean => TYPES.some((type) => type === value);
const isCount = (value: Json): boolean =>
  isNumber(value) && Number.isInteger(Number(value)) && Number(value) >= 0;
const each = (keywords: string[], demand: Demand): [string, Demand][] =>
  keywords.map((keyword) => [keyword, demand]);

const DEMANDS = new Map<string, Demand>([
  ['type', [`one of ${TYPES.join(', ')}`, (value) => [value].flat().every(isType)]],
  ['required', ['a list of keys', (value) => Array.isArray(value) && value.every(isText)]],
  ['multipleOf', ['a number over 0', (value) => isNumber(value) && Number(value) > 0]],
  ...each(['enum', 'examples'], ['an array', Array.isArray]),
  ...each(
    ['title', 'description', 'format', 'pattern', '$ref', '$schema', '$id'],
    ['a string', isText],
  ),
  ...each(['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'], ['a number', isNumber]),
  ...each(
    ['minLength', 'maxLength', 'minItems', 'maxItems', 'minProperties', 'maxProperties'],
    ['a whole number from 0 up', isCount],
  ),
  ...each(
    ['uniqueItems', 'readOnly', 'writeOnly'],
    ['a boolean', (value) => typeof value === 'boolean'],
  ),
  ...each(APPLICATORS.one, ['a schema', isSchema]),
  ...each(APPLICATORS.list, [
    'a list of at least one schema',
    (value) => Array.isArray(value) && value.length > 0 && value.every(isSchema),
  ]),
  ...each(APPLICATORS.map, ['an object', isObject]),
]);

/** Where one schema's own keywords break the dialect that its root declares, or else 2020-12. */
export function keywordFaults(schema: JsonObject, root: Json | undefined): Fault[] {
  const dialect = stringAt(root, '$schema') ?? '';
  return Object.entries(schema).flatMap(([keyword, value]) => {
    if (APPLICATORS.map.includes(keyword) && isObject(value)) {
      return Object.entries(value)
        .filter(([, part]) => !isSchema(part))
        .map(([key, part]) => mismatchFault([keyword, key], keyword, 'a schema', part));
    }
    const [expected, isMet] = DEMANDS.get(keyword) ?? [];
    const isOlderUse =
      (keyword === 'items' && Array.isArray(value) && /draft-0|2019-09/.test(dialect)) ||
      (keyword.startsWith('exclusive') && typeof value === 'boolean' && /draft-04/.test(dialect));
    return !expected || isOlderUse || isMet?.(value)
      ? []
      : mismatchFault([keyword], keyword, expected, value);
  });
}
