import { isObject, jsonEqual, type Json } from '@/lib/json/value';
import type { Choice, Field, FieldOf } from './field';
import { typeLabel } from './hints';
import { canShow, isOfKind, itemField, membersOf } from './layout';

const SAMPLED_ITEMS = 20;
const MAX_STEPS_PER_BRANCH = 500;

// A constant is most likely the union's tag (its discriminator), so a wrong one costs the most.
const PENALTY = { wrongTag: 1e9, wrongKind: 1000, unknownKey: 2, other: 1 };

/** The index of the branch that suits a value best. The first wins a tie. */
export function bestBranch({ branches }: FieldOf<'union'>, value: Json): number {
  const distances = branches.map((branch) => {
    if (isOfKind(branch, value)) return distance(branch, value, { steps: MAX_STEPS_PER_BRANCH });
    return canShow(branch, value) ? Number.MAX_VALUE : Infinity;
  });
  return distances.indexOf(Math.min(...distances));
}

/** How badly a value fits a field, judged by its shape alone. */
function distance(field: Field, value: Json, budget: { steps: number }): number {
  if (budget.steps-- <= 0) return 0;
  if (value === null) return field.nullable ? 0 : PENALTY.other;
  if (!isOfKind(field, value)) return constantOf(field) ? PENALTY.wrongTag : PENALTY.wrongKind;

  let parts: number[] = [];
  if (field.kind === 'union') {
    parts = [Math.min(...field.branches.map((branch) => distance(branch, value, budget)))];
  } else if (field.kind === 'number') {
    parts = [field.integer && !Number.isInteger(Number(value)) ? PENALTY.other : 0];
  } else if (field.kind === 'array' && Array.isArray(value)) {
    parts = value
      .slice(0, SAMPLED_ITEMS)
      .map((item, index) => distance(itemField(field, index), item, budget));
  } else if (field.kind === 'object' && isObject(value)) {
    parts = membersOf(field, value).map((member) => {
      if (member.value === undefined) return member.required ? PENALTY.other : 0;
      return member.declared || field.extra
        ? distance(member.field, member.value, budget)
        : PENALTY.unknownKey;
    });
  }
  return parts.reduce((sum, part) => sum + part, 0);
}

export function constantOf(field: Field): Choice | undefined {
  return field.kind === 'enum' && field.choices.length === 1 && !field.nullable
    ? field.choices[0]
    : undefined;
}

/** The labels of an object's constants. */
export function tagsOf(field: Field): string[] {
  if (field.kind !== 'object') return [];
  return field.properties.flatMap((property) => constantOf(property.field())?.label ?? []);
}

/** Whether any constant property of an object differs from the value known for its key. */
export function contradictsTags(
  { properties }: FieldOf<'object'>,
  knownOf: (key: string) => Json | undefined,
): boolean {
  return properties.some(({ key, field }) => {
    const known = knownOf(key);
    const tag = known === undefined ? undefined : constantOf(field());
    return tag !== undefined && !jsonEqual(tag.value, known);
  });
}

/** A unique label for each branch: its tag in a discriminated union, otherwise its type. */
export function branchLabels({ branches }: FieldOf<'union'>): string[] {
  const labels = branches.map((branch) => {
    if (branch.kind !== 'object') return typeLabel(branch);
    const keys = branch.properties.slice(0, 3).map(({ key }) => key);
    return (
      tagsOf(branch)[0] ??
      (branch.typeName === 'object' && keys.length > 0 ? `{ ${keys.join(', ')} }` : branch.typeName)
    );
  });
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} ${index + 1}`,
  );
}
