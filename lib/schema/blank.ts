import type { Json } from '@/lib/json/value';
import { constantOf } from './branches';
import type { Field } from './field';

const MAX_PARTS = 200;

/**
 * The initial value of a field that the user adds: the emptiest value of its type. Inside it, only
 * required objects, arrays and constants are filled in. Everything else stays unsent.
 */
export function blankValue(top: Field): Json {
  let parts = 0;

  function blank(field: Field, ancestors: Field[]): Json {
    if (++parts > MAX_PARTS || ancestors.includes(field)) return null;
    const inside = [...ancestors, field];
    switch (field.kind) {
      // A number starts empty, with a warning, since a 0 would look like the user's choice.
      case 'string':
      case 'number':
        return '';
      case 'boolean':
        return false;
      case 'enum':
        return field.choices[0]?.value ?? null;
      case 'union':
        return field.branches[0] ? blank(withTagRequired(field.branches[0]), inside) : null;
      case 'array':
        return field.prefix.map((item) => blank(item(), inside));
      case 'object':
        return Object.fromEntries(
          field.properties.flatMap(({ key, required, field: child }) => {
            const value = required && leavesNoChoice(child()) ? blank(child(), inside) : null;
            return value === null ? [] : [[key, value]];
          }),
        );
      case 'json':
        return null;
    }
  }

  return blank(top, []);
}

function leavesNoChoice(field: Field): boolean {
  if (field.nullable) return false;
  if (field.kind === 'array') return field.prefix.length === 0;
  return field.kind === 'object' || constantOf(field) !== undefined;
}

/** The server needs the tag to pick a branch, so the tag is required even if it has a default. */
export function withTagRequired(branch: Field): Field {
  if (branch.kind !== 'object') return branch;
  const properties = branch.properties.map((property) => ({
    ...property,
    required: property.required || constantOf(property.field()) !== undefined,
  }));
  return { ...branch, properties };
}
