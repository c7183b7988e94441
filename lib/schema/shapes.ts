import { msg } from '@/lib/i18n/text';
import {
  arrayAt,
  isObject,
  jsonEqual,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { mergeKeywords } from './merge';
import { referenceName, resolveReference } from './references';

/** One way to satisfy a schema: plain keywords with at most one `type`, and no combinator or `$ref`. */
export interface Shape {
  keywords: JsonObject;
  /** The name of its definition, or its title as a branch of a union. */
  name?: string;
}

export interface Expansion {
  shapes: Shape[];
  /** A branch allows null, but a `type` beside the union rules it out. */
  nullContradicted: boolean;
}

/** The schema cannot be turned into controls. The message is shown to the user. */
export class UnusableSchemaError extends Error {}

// References and unions multiply, so a few lines of schema can have billions of shapes.
const MAX_STEPS = 20_000;
const MAX_REFERENCE_CHAIN = 100;

const STRUCTURAL = new Set(['$ref', 'allOf', 'anyOf', 'oneOf', 'type', 'const', 'nullable']);
const TYPES = new Set<Json | undefined>([
  'null',
  'boolean',
  'integer',
  'number',
  'string',
  'array',
  'object',
]);

/** Flattens the top level of a schema into its alternatives. Properties and items stay as they are. */
export function expandSchema(top: Json, root: Json): Expansion {
  let steps = 0;
  let nullContradicted = false;

  function step(): void {
    if (++steps > MAX_STEPS)
      throw new UnusableSchemaError(msg`Its schema has too many alternatives for a form.`);
  }

  function combine(outer: Shape[], inner: Shape[]): Shape[] {
    return outer.flatMap((one) =>
      inner.flatMap((other) => {
        step();
        const keywords = mergeKeywords(one.keywords, other.keywords);
        return keywords ? { keywords, name: one.name ?? other.name } : [];
      }),
    );
  }

  function follow(reference: string, trail: Json[]): Shape[] {
    const target = resolveReference(root, reference);
    if (target === undefined) {
      throw new UnusableSchemaError(
        reference.startsWith('#')
          ? msg`Its $ref, ${reference}, points to nothing.`
          : msg`Its $ref, ${reference}, is outside the schema, and is never fetched.`,
      );
    }
    // A reference cycle adds no alternative.
    if (trail.includes(target) || trail.length > MAX_REFERENCE_CHAIN) return [];
    const shapes = expand(target, [...trail, target]);
    const isUnion = shapes.filter((shape) => !isNull(shape)).length > 1;
    return shapes.map((shape) =>
      isUnion ? shape : { ...shape, name: referenceName(reference) ?? shape.name },
    );
  }

  function expand(schema: Json, trail: Json[]): Shape[] {
    step();
    if (!isObject(schema)) return schema === false ? [] : [{ keywords: {} }];
    // zod 3 writes the absence of an optional value as a branch that nothing satisfies.
    if (schema.not === true || jsonEqual(schema.not, {})) return [];

    const own = { keywords: ownKeywords(schema) };
    const types = [schema.type].flat().filter((type) => TYPES.has(type));
    let shapes =
      types.length > 0
        ? combine(
            [own],
            types.map((type = null) => ({ keywords: { type } })),
          )
        : [own];
    if (typeof schema.$ref === 'string') shapes = combine(shapes, follow(schema.$ref, trail));
    for (const part of arrayAt(schema, 'allOf') ?? [])
      shapes = combine(shapes, expand(part, trail));
    for (const union of [arrayAt(schema, 'anyOf'), arrayAt(schema, 'oneOf')]) {
      if (!union) continue;
      const branches = union.flatMap((branch) =>
        expand(branch, trail).map((shape) => ({
          ...shape,
          name: shape.name ?? stringAt(branch, 'title'),
        })),
      );
      shapes = combine(shapes, branches);
      nullContradicted ||= types.length > 0 && branches.some(isNull) && !shapes.some(isNull);
    }
    // OpenAPI 3.0 has no null type.
    return schema.nullable === true ? [...shapes, { keywords: { type: 'null' } }] : shapes;
  }

  const shapes = expand(top, [top]);
  return { shapes, nullContradicted };
}

export function isNull({ keywords }: Shape): boolean {
  return (
    keywords.type === 'null' ||
    (arrayAt(keywords, 'enum')?.every((value) => value === null) ?? false)
  );
}

function ownKeywords(schema: JsonObject): JsonObject {
  const own = Object.fromEntries(Object.entries(schema).filter(([key]) => !STRUCTURAL.has(key)));
  return schema.const === undefined ? own : { ...own, enum: [schema.const] };
}
