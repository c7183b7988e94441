import { at, isObject, type Json } from '@/lib/json/value';
import type { Choice, Field, FieldOf } from './field';
import { typeLabel } from './hints';
import { canShow, isOfKind, itemField } from './layout';

const SAMPLED_ITEMS = 20;

/** The index of the branch that suits a value best. The first wins a tie. */
export function bestBranch({ branches }: FieldOf<'union'>, value: Json): number {
  const scores = branches.map((branch) => score(branch, value));
  return scores.indexOf(Math.max(...scores));
}

function score(branch: Field, value: Json): number {
  if (!isOfKind(branch, value)) return canShow(branch, value) ? -Number.MAX_VALUE : -Infinity;
  if (branch.kind === 'number') return branch.integer && !Number.isInteger(Number(value)) ? -1 : 0;
  if (branch.kind === 'array' && Array.isArray(value)) {
    return -value
      .slice(0, SAMPLED_ITEMS)
      .filter((item, index) => !suits(itemField(branch, index), item)).length;
  }
  if (branch.kind !== 'object' || !isObject(value)) return 0;
  return branch.properties.reduce((sum, { key, required, field }) => {
    const member = at(value, key);
    if (member === undefined) return sum - (required ? 0.5 : 0);
    // A constant is most likely the union's tag, and outweighs all other keys.
    const weight = constantOf(field()) ? 1000 : 1;
    return sum + (suits(field(), member) ? weight : -weight);
  }, 0);
}

function suits(field: Field, value: Json): boolean {
  return value === null ? field.nullable : isOfKind(field, value);
}

export function constantOf(field: Field): Choice | undefined {
  return field.kind === 'enum' && field.choices.length === 1 && !field.nullable
    ? field.choices[0]
    : undefined;
}

/** A name for each branch: its tag in a discriminated union, else its type. No two are alike. */
export function branchLabels({ branches }: FieldOf<'union'>): string[] {
  const labels = branches.map((branch) => {
    if (branch.kind !== 'object') return typeLabel(branch);
    const tag = branch.properties.map(({ field }) => constantOf(field())).find(Boolean);
    const keys = branch.properties.slice(0, 3).map(({ key }) => key);
    return (
      tag?.label ??
      (branch.typeName === 'object' && keys.length > 0 ? `{ ${keys.join(', ')} }` : branch.typeName)
    );
  });
  return labels.map((label, index) =>
    labels.indexOf(label) === labels.lastIndexOf(label) ? label : `${label} ${index + 1}`,
  );
}
