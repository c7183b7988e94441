import { msg } from '@/lib/i18n/text';
import { at, isObject, stringAt, type Json } from '@/lib/json/value';
import { MASK } from '@/lib/masking/redact';
import { describeSchema } from '@/lib/schema/describe';
import type { Fault } from '@/lib/schema/fault';
import type { Field } from '@/lib/schema/field';
import { alternativesOf } from '@/lib/schema/typed-text';
import { createValidator } from '@/lib/schema/validate';

const MAX_FAULTS = 20;
/** With one of these keywords, a key can be declared outside `properties`. */
const DECLARING = ['dependentSchemas', 'dependencies', 'unevaluatedProperties', '$dynamicRef'];

export const UNDECLARED = 'undeclared';

/**
 * Creates a function that finds where arguments break their schema. It also finds keys that the
 * schema does not declare: JSON Schema allows them, but most servers silently drop them.
 */
export function createArgumentChecker(schema: Json): (args: Json) => Fault[] {
  const validate = createValidator(schema);
  const root = describeSchema(schema);
  return (args) => {
    const faults = [...undeclaredKeysIn(args, root), ...validate(args).slice(0, MAX_FAULTS)];
    return faults.filter((fault) => !isDuplicate(fault, faults));
  };
}

export function undeclaredKeysIn(args: Json, root: Field): Fault[] {
  const found: Fault[] = [];
  findUndeclared([root], args, [], found);
  return found;
}

function findUndeclared(fields: Field[], value: Json, path: string[], found: Fault[]): void {
  if (!isObject(value) && !Array.isArray(value)) return;
  const alternatives = alternativesOf(fields);
  const isUnknown = ({ kind, keywords }: Field): boolean =>
    kind === 'json' || DECLARING.some((keyword) => keyword in keywords);
  if (alternatives.some(isUnknown)) return;
  const holders = alternatives.filter(
    ({ kind }) => kind === (isObject(value) ? 'object' : 'array'),
  );
  if (holders.length === 0) return;
  for (const [key, part] of Object.entries(value)) {
    if (found.length >= MAX_FAULTS) return;
    const inner = [...new Set(holders.flatMap((holder) => fieldAt(holder, key) ?? []))];
    if (inner.length > 0) findUndeclared(inner, part, [...path, key], found);
    else if (isObject(value))
      found.push({ path: [...path, key], keyword: UNDECLARED, message: msg`is not declared` });
  }
}

function fieldAt(holder: Field, key: string): Field | undefined {
  if (holder.kind === 'array') return (holder.prefix[Number(key)] ?? holder.item)?.();
  if (holder.kind !== 'object') return undefined;
  return (holder.properties.find((property) => property.key === key)?.field ?? holder.extra)?.();
}

/** An exported trace masks secrets, so a masked value is not what the client sent. */
export function isMasked(args: Json, { path, keyword }: Fault): boolean {
  return keyword !== UNDECLARED && (stringAt(at(args, ...path))?.includes(MASK) ?? false);
}

/** `additionalProperties: false` adds a second fault for each key that already has a fault. */
function isDuplicate(fault: Fault, faults: Fault[]): boolean {
  return (
    fault.keyword === 'false' &&
    faults.some(
      (other) =>
        other !== fault &&
        (other.keyword !== 'false' || other.path.length > fault.path.length) &&
        fault.path.every((step, index) => other.path[index] === step),
    )
  );
}
