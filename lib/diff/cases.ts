import { canonicalJson } from '@/lib/json/canonical';
import { arrayAt, isObject, typeOf, type Json, type JsonObject } from '@/lib/json/value';
import { resolveReference } from '@/lib/schema/references';
import type { Budget } from './budget';
import { ASSERTING } from './keywords';

/** Here `number` stands for the numbers with a fraction, so that no two kinds overlap. */
const KINDS = ['null', 'boolean', 'integer', 'number', 'string', 'array', 'object'] as const;
const SPLIT_KEYWORDS = ['$ref', 'allOf', 'anyOf'];

export type Kind = (typeof KINDS)[number];

/** The values of one kind that meet all of `parts`. */
export interface Case {
  kind: Kind;
  parts: JsonObject[];
  /** Set if the case is a single value. */
  value?: Json;
}

export function allowsKind(schema: JsonObject, kind: Kind): boolean {
  if (schema.type === undefined || (kind === 'null' && schema.nullable === true)) return true;
  const types = [schema.type].flat();
  return types.includes(kind) || (kind === 'integer' && types.includes('number'));
}

/** Splits the schemas of one document into cases. The cases may allow more values, but never fewer. */
export class Cases {
  private readonly ids = new Map<Json, number>();
  private readonly waysBySchema = new Map<Json, JsonObject[][]>();
  private readonly textsByEnum = new Map<Json[], Set<string>>();

  constructor(
    readonly root: Json,
    private readonly budget: Budget,
  ) {}

  /** A cache key for a list of schemas, by object identity. */
  keyOf(schemas: Json[]): string {
    for (const schema of schemas) if (!this.ids.has(schema)) this.ids.set(schema, this.ids.size);
    return schemas.map((schema) => this.ids.get(schema)).join();
  }

  targetOf({ $ref }: JsonObject): Json | undefined {
    return typeof $ref === 'string' ? resolveReference(this.root, $ref) : undefined;
  }

  /** The cases of the values that meet all of these schemas. */
  of(schemas: Json[]): Case[] {
    return this.product(schemas.map((schema) => this.waysOf(schema))).flatMap((parts) =>
      KINDS.filter((kind) => parts.every((part) => allowsKind(part, kind))).flatMap((kind) => {
        const values = valuesOf(kind, parts)?.filter((value) =>
          parts.every((part) => this.enumAllows(part, value)),
        );
        return values?.map((value): Case => ({ kind, parts, value })) ?? { kind, parts };
      }),
    );
  }

  /** The only value that these schemas allow, if they name it without a union. */
  constantOf(schemas: Json[]): Json | undefined {
    for (const ways of schemas.map((schema) => this.waysOf(schema))) {
      const parts = ways.length === 1 ? ways.flat() : [];
      const only = parts.map(listedIn).find((values) => values?.length === 1);
      if (only) return only[0];
    }
    return undefined;
  }

  /** Whether a schema's `const` and `enum`, if it has any, allow a value. */
  enumAllows(schema: JsonObject, value: Json): boolean {
    const text = canonicalJson(value);
    if (schema.const !== undefined && canonicalJson(schema.const) !== text) return false;
    const values = arrayAt(schema, 'enum');
    if (!values) return true;
    const texts = this.textsByEnum.get(values) ?? new Set(values.map(canonicalJson));
    this.textsByEnum.set(values, texts);
    return texts.has(text);
  }

  /** The alternative ways to satisfy a schema. Each is a list of parts that must all apply. */
  private waysOf(schema: Json): JsonObject[][] {
    if (!isObject(schema)) return schema === false ? [] : [[]];
    const known = this.waysBySchema.get(schema);
    if (known) return known;
    // A reference cycle is treated as allowing any value.
    this.waysBySchema.set(schema, [[]]);
    const ways = this.budget.step(() => this.split(schema));
    this.waysBySchema.set(schema, ways);
    return ways;
  }

  private split(schema: JsonObject): JsonObject[][] {
    // zod 3 writes the absence of an optional value as a branch that nothing satisfies.
    if (schema.not === true || (isObject(schema.not) && Object.keys(schema.not).length === 0))
      return [];
    const target = this.targetOf(schema);
    const hasOwnAssertions =
      (schema.$ref !== undefined && target === undefined) ||
      Object.keys(schema).some((key) => ASSERTING.has(key) && !SPLIT_KEYWORDS.includes(key));
    const unions = [arrayAt(schema, 'anyOf'), arrayAt(schema, 'oneOf')].filter((one) => !!one);
    return this.product([
      [hasOwnAssertions ? [schema] : []],
      ...[target ?? true, ...(arrayAt(schema, 'allOf') ?? [])].map((part) => this.waysOf(part)),
      ...unions.map((union) => union.flatMap((branch) => this.waysOf(branch))),
    ]);
  }

  private product(factors: JsonObject[][][]): JsonObject[][] {
    return factors.reduce(
      (ways, factor) => {
        const joined = ways.flatMap((way) =>
          factor.map((other) => this.budget.step(() => [...new Set([...way, ...other])])),
        );
        return [...new Map(joined.map((way) => [this.keyOf(way), way])).values()];
      },
      [[]],
    );
  }
}

/** The possible values of a kind. Undefined if they cannot be enumerated. */
function valuesOf(kind: Kind, parts: JsonObject[]): Json[] | undefined {
  if (kind === 'null') return [null];
  if (kind === 'boolean') return [true, false];
  const listed = parts.map(listedIn).find((values) => values !== undefined);
  return listed?.filter((value) => kindOf(value) === kind);
}

function listedIn(schema: JsonObject): Json[] | undefined {
  return schema.const === undefined ? arrayAt(schema, 'enum') : [schema.const];
}

function kindOf(value: Json): Kind {
  const type = typeOf(value);
  return type === 'number' && Number.isInteger(Number(value)) ? 'integer' : type;
}
