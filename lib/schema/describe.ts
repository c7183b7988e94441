import { msg } from '@/lib/i18n/text';
import {
  arrayAt,
  at,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { choicesOf } from './choices';
import type { Field, FieldBasics, FieldOf, LazyField, Property } from './field';
import { expandSchema, isNull, UnusableSchemaError, type Shape } from './shapes';

const NULL_CONTRADICTED = msg`It cannot be null: its union lists null, but the "type" beside the union rules it out.`;

/** Keywords that imply a type, for a schema that has no `type`. */
const IMPLIED_TYPES = Object.entries({
  object: ['properties', 'additionalProperties', 'patternProperties', 'required'],
  array: ['items', 'prefixItems'],
  string: ['minLength', 'maxLength', 'pattern', 'format'],
  number: ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'],
});
const EVERY_TYPE = ['string', 'number', 'boolean', 'object', 'array'];

type DescribeLazily = (schema: Json) => LazyField;

/** The field for a whole schema. Never throws, whatever the schema holds. */
export function describeSchema(root: Json): Field {
  const described = new Map<Json, Field>();
  const lazily: DescribeLazily = (schema) => () => {
    const field = described.get(schema) ?? describe(schema, root, lazily);
    described.set(schema, field);
    return field;
  };
  return lazily(root)();
}

/** The field for a value that has no schema. */
export const ANY_FIELD = describeSchema(true);

function describe(schema: Json, root: Json, lazily: DescribeLazily): Field {
  try {
    const { shapes, nullContradicted } = expandSchema(schema, root);
    if (shapes.length === 0) throw new UnusableSchemaError(msg`No value can satisfy its schema.`);
    const nonNull = shapes.filter((shape) => !isNull(shape));
    const field = combineShapes(nonNull, lazily);
    const allowsNull = nonNull.some(
      ({ keywords }) =>
        arrayAt(keywords, 'enum')?.includes(null) ?? typeOfShape(keywords) === undefined,
    );
    return {
      ...field,
      ...annotations(nonNull.length > 0 ? nonNull : shapes),
      nullable: allowsNull || nonNull.length < shapes.length,
      note: nullContradicted ? NULL_CONTRADICTED : undefined,
    };
  } catch (error) {
    if (!(error instanceof UnusableSchemaError)) throw error;
    return {
      kind: 'json',
      ...basics({ keywords: isObject(schema) ? schema : {} }, 'JSON'),
      note: error.message,
    };
  }
}

function combineShapes(shapes: Shape[], lazily: DescribeLazily): Field {
  const enums = shapes.filter(({ keywords }) => Array.isArray(keywords.enum));
  const others = shapes.filter(({ keywords }) => !Array.isArray(keywords.enum));
  const isAnything = others.some(({ keywords }) => typeOfShape(keywords) === undefined);
  const typed = isAnything
    ? EVERY_TYPE.map((type) => ({ keywords: { type } }))
    : mergeSameObjects(others);

  const branches = typed.map((shape) => shapeField(shape, lazily));
  if (enums.length > 0 || branches.length === 0) {
    const choices = choicesOf(enums);
    const typeName = ['null', 'const'][choices.length] ?? 'enum';
    branches.unshift({
      kind: 'enum',
      choices,
      ...basics({ keywords: enums[0]?.keywords ?? {} }, typeName),
    });
  }
  const [first] = branches;
  if (first && branches.length === 1) return first;
  const typeName = isAnything
    ? 'any'
    : [...new Set(branches.map((branch) => branch.typeName))].join(' | ');
  return { kind: 'union', branches, ...basics({ keywords: {} }, typeName) };
}

/** A union whose branches share their properties, as in "a or b is required", becomes one object. */
function mergeSameObjects(shapes: Shape[]): Shape[] {
  const [first] = shapes;
  const properties = first?.keywords.properties;
  if (!first || !properties || !shapes.every(({ keywords }) => keywords.properties === properties))
    return shapes;
  const required = (arrayAt(first.keywords, 'required') ?? []).filter((key) =>
    shapes.every(({ keywords }) => arrayAt(keywords, 'required')?.includes(key)),
  );
  const oneType = shapes.every(({ keywords }) => keywords.type === first.keywords.type);
  const anyOf = shapes.map(({ keywords }) => ({ required: keywords.required ?? [] }));
  const kept = { required, ...(shapes.length > 1 && { anyOf }) };
  return oneType ? [{ ...first, keywords: { ...first.keywords, ...kept } }] : shapes;
}

function shapeField(shape: Shape, lazily: DescribeLazily): Field {
  const { keywords } = shape;
  const type = typeOfShape(keywords) ?? 'string';
  const common = basics(shape, type);
  switch (type) {
    case 'object':
      return {
        kind: 'object',
        ...objectParts(keywords, lazily),
        ...common,
        typeName: shape.name ?? type,
      };
    case 'array':
      return { kind: 'array', ...arrayParts(keywords, lazily), ...common };
    case 'number':
    case 'integer':
      return { kind: 'number', integer: type === 'integer', ...common };
    case 'boolean':
      return { kind: 'boolean', ...common };
    default:
      return { kind: 'string', ...common, typeName: stringAt(keywords, 'format') ?? type };
  }
}

function objectParts(
  keywords: JsonObject,
  lazily: DescribeLazily,
): Pick<FieldOf<'object'>, 'properties' | 'extra'> {
  const declared = objectAt(keywords, 'properties') ?? {};
  const required = new Set(arrayAt(keywords, 'required')?.filter((key) => typeof key === 'string'));
  const conditional = {
    ...objectAt(keywords, 'then', 'properties'),
    ...objectAt(keywords, 'else', 'properties'),
  };

  const patterned = Object.values(objectAt(keywords, 'patternProperties') ?? {});
  const isFreeForm = keywords.properties === undefined;
  const others =
    patterned.length > 0 ? { anyOf: patterned } : (keywords.additionalProperties ?? isFreeForm);

  const keys = new Set([...Object.keys(declared), ...Object.keys(conditional), ...required]);
  const properties = Array.from(keys, (key): Property => {
    const schema = at(declared, key) ?? at(conditional, key) ?? (others || true);
    return { key, required: required.has(key), field: lazily(schema) };
  });
  return { properties, extra: others === false ? undefined : lazily(others) };
}

function arrayParts(
  keywords: JsonObject,
  lazily: DescribeLazily,
): Pick<FieldOf<'array'>, 'prefix' | 'item'> {
  // Draft-07 writes a tuple as a list of `items`, and what follows it as `additionalItems`.
  const oldTuple = arrayAt(keywords, 'items');
  const prefix = oldTuple ?? arrayAt(keywords, 'prefixItems') ?? [];
  const rest = (oldTuple ? keywords.additionalItems : keywords.items) ?? prefix.length === 0;
  return { prefix: prefix.map(lazily), item: rest === false ? undefined : lazily(rest) };
}

function typeOfShape(keywords: JsonObject): string | undefined {
  return (
    stringAt(keywords, 'type') ??
    IMPLIED_TYPES.find(([, clues]) => clues.some((clue) => clue in keywords))?.[0]
  );
}

function basics(shape: Shape, typeName: string): FieldBasics {
  return {
    typeName,
    ...annotations([shape]),
    nullable: false,
    note: undefined,
    keywords: shape.keywords,
  };
}

/** An annotation applies to the field only if all of the field's shapes agree on it. */
function annotations(
  shapes: Shape[],
): Pick<FieldBasics, 'title' | 'description' | 'default' | 'examples' | 'deprecated'> {
  const shared = (key: string): Json | undefined => {
    const value = shapes[0]?.keywords[key];
    return shapes.every(({ keywords }) => keywords[key] === value) ? value : undefined;
  };
  const example = shared('example');
  return {
    title: stringAt(shared('title')),
    description: stringAt(shared('description')),
    default: shared('default'),
    examples: arrayAt(shared('examples')) ?? (example === undefined ? [] : [example]),
    deprecated: shared('deprecated') === true,
  };
}
