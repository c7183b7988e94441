import { arrayAt, at, isObject, numberAt, type Json, type JsonObject } from '@/lib/json/value';
import { ASSERTING, itemSchema, keysAt, propertySchema, tupleOf } from './keywords';

export type Side = 'input' | 'output';

/** Whether every value that satisfies all of `inner` satisfies `outer`. `step` names the member. */
export type Within = (inner: Json[], outer: Json, step: string) => boolean;

/** Whether every array that satisfies all of `parts` provably has items that `schema` allows. */
export function keepsItems(parts: JsonObject[], schema: JsonObject, within: Within): boolean {
  const fixed = Math.max(...[schema, ...parts].map((part) => tupleOf(part).length));
  const most = Math.min(...parts.map((part) => numberAt(part, 'maxItems') ?? Infinity));
  for (let index = 0; index <= fixed && index < most; index++) {
    const inner = parts.map((part) => itemSchema(part, index));
    if (!within(inner, itemSchema(schema, index), index < fixed ? `[${index}]` : '[]'))
      return false;
  }
  return true;
}

/**
 * Whether every object that satisfies all of `parts` provably has properties that `schema` allows.
 * Assumes that a client sends only declared keys, unless the object is a map, and that a client
 * ignores new keys in the output.
 */
export function keepsProperties(
  parts: JsonObject[],
  schema: JsonObject,
  within: Within,
  { side, isRoot }: { side: Side; isRoot: boolean },
): boolean {
  const required = new Set(parts.flatMap((part) => arrayAt(part, 'required') ?? []));
  if (!(arrayAt(schema, 'required') ?? []).every((key) => required.has(key))) return false;

  const declared = new Set(parts.flatMap((part) => keysAt(part, 'properties')));
  const under = (key: string): Json[] => parts.map((part) => propertySchema(part, key));
  const hasFixedKeys = (isRoot || parts.some((part) => part.properties)) && !parts.some(isMap);
  const isNeverSent = (key: string): boolean =>
    side === 'input' && hasFixedKeys && !declared.has(key) && !required.has(key);
  const keepsDeclared = keysAt(schema, 'properties').every(
    (key) => isNeverSent(key) || within(under(key), propertySchema(schema, key), key),
  );

  const patterns = keysAt(schema, 'patternProperties');
  const keepsPatterns = patterns.every((pattern) => {
    const inner = parts.map((part) => at(part, 'patternProperties', pattern) ?? true);
    return within(inner, at(schema, 'patternProperties', pattern) ?? true, '*');
  });

  const { additionalProperties: rest = true, propertyNames = true } = schema;
  const others = side === 'output' && rest === false ? true : rest;
  const ownOthers = parts
    .filter((part) => keysAt(part, 'patternProperties').every((one) => patterns.includes(one)))
    .map((part) => part.additionalProperties ?? true);
  const ownNames = [ANY_TEXT, ...parts.map((part) => part.propertyNames ?? true)];
  return (
    keepsDeclared &&
    keepsPatterns &&
    [...declared].every(
      (key) => at(schema, 'properties', key) !== undefined || within(under(key), others, key),
    ) &&
    within(ownOthers, others, '*') &&
    within(ownNames, propertyNames, '*')
  );
}

const ANY_TEXT = { type: 'string' };

/** Whether a schema constrains the values of undeclared keys. */
function isMap({ additionalProperties: others, patternProperties }: JsonObject): boolean {
  return (
    patternProperties !== undefined ||
    (isObject(others) && Object.keys(others).some((key) => ASSERTING.has(key)))
  );
}
