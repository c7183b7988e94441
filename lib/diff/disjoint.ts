import { arrayAt, jsonEqual } from '@/lib/json/value';
import type { Budget } from './budget';
import type { Case, Cases } from './cases';
import { propertySchema } from './keywords';

const MAX_LEVELS = 2;

/** Whether no value can belong to both cases, judged by kinds, constants and required keys. */
export function areDisjoint(
  [one, other]: [Case, Case],
  documents: [Cases, Cases],
  budget: Budget,
  levels = MAX_LEVELS,
): boolean {
  if (one.kind !== other.kind) return true;
  if (one.value !== undefined && other.value !== undefined)
    return !jsonEqual(one.value, other.value);
  if (one.kind !== 'object' || levels === 0) return false;
  const required = [...one.parts, ...other.parts].flatMap(
    (part) => arrayAt(part, 'required') ?? [],
  );
  return required.some((key) => {
    if (typeof key !== 'string') return false;
    const ours = documents[0].of(one.parts.map((part) => propertySchema(part, key)));
    const theirs = documents[1].of(other.parts.map((part) => propertySchema(part, key)));
    return ours.every((a) =>
      theirs.every((b) => budget.step(() => areDisjoint([a, b], documents, budget, levels - 1))),
    );
  });
}
