import { isObject, jsonEqual } from '@/lib/json/value';
import { bestBranch, branchLabels } from '@/lib/schema/branches';
import { constraintLabels, typeLabel } from '@/lib/schema/hints';
import { canShow, itemField, membersOf, multipleChoices, withMember } from '@/lib/schema/layout';
import { readNumberText } from '@/lib/schema/number-text';

/**
 * Lays a value out as the form does, and builds it anew from what each control would hold.
 * Parts that only a JSON box could show are added to `asJson`.
 */
export function throughForm(field, value, asJson: unknown[] = []) {
  [typeLabel, constraintLabels].forEach((label) => label(field));
  if (!canShow(field, value)) return (asJson.push(value), value);
  if (value === undefined || value === null) return value;
  switch (field.kind) {
    case 'union':
      branchLabels(field);
      return throughForm(field.branches[bestBranch(field, value)], value, asJson);
    case 'number':
      return typeof value === 'string' ? value : readNumberText(String(value));
    case 'enum':
      return field.choices.find((choice) => jsonEqual(choice.value, value)).value;
    case 'array': {
      const boxes = multipleChoices(field, value);
      return value.map((item, index) =>
        boxes
          ? boxes.find((box) => jsonEqual(box.value, item))?.value
          : throughForm(itemField(field, index), item, asJson),
      );
    }
    case 'object':
      return membersOf(field, isObject(value) ? value : {}).reduce(
        (object, member) =>
          withMember(field, object, member.key, throughForm(member.field, member.value, asJson)),
        {},
      );
    default:
      return value;
  }
}

/** Every field that a user could come to, each once. */
export function reachableFields(root, limit = 2000) {
  const fields = new Set([root]);
  for (const field of fields) {
    const lazy = [
      ...(field.properties ?? []).map((property) => property.field),
      field.extra,
      ...(field.prefix ?? []),
      field.item,
    ];
    for (const child of [
      ...(field.branches ?? []),
      ...lazy.filter(Boolean).map((make) => make()),
    ]) {
      if (fields.size < limit) fields.add(child);
    }
  }
  return [...fields];
}
