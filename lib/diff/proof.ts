import { arrayAt, isObject, type Json, type JsonObject } from '@/lib/json/value';
import { subschemasOf } from '@/lib/schema/subschemas';
import { Budget, TooLargeError } from './budget';
import { allowsKind, Cases, type Case, type Kind } from './cases';
import { areDisjoint } from './disjoint';
import { keepsItems, keepsProperties, type Side, type Within } from './member-proof';
import { SchemaEquality } from './equality';
import { keepsLimits } from './scalar-proof';
import { Unions } from './unions';

const UNRANKED_FOR_ALL_KINDS = [['not'], ['if', 'then', 'else']];
/** Keywords that cannot be ranked as looser or tighter, so must be unchanged. A group acts as one. */
const UNRANKED: Partial<Record<Kind, string[][]>> = {
  integer: [['format']],
  number: [['format']],
  string: [['format'], ['pattern']],
  array: [['uniqueItems'], ['contains', 'minContains', 'maxContains']],
  object: [['dependentRequired'], ['dependentSchemas'], ['dependencies']],
};

/**
 * Tries to prove that a schema change is safe for clients: the new input schema accepts every value
 * that the old one did, or the new output schema allows only values that the old one did. Returns
 * the path at which the proof failed, or undefined if it succeeded.
 */
export function unprovedPath(before: Json, after: Json, side: Side): string[] | undefined {
  if ([before, after].some(hasScopedReferences)) return [];
  const [inner, outer] = side === 'input' ? [before, after] : [after, before];
  const proof = new Proof(inner, outer, side);
  try {
    return proof.within([inner], outer, []) ? undefined : proof.failedAt;
  } catch (error) {
    if (error instanceof TooLargeError) return [];
    throw error;
  }
}

/** The target of such a reference depends on its scope, which the proof does not track. */
function hasScopedReferences(root: Json): boolean {
  return subschemasOf(root, []).some(
    ({ schema, holder }) =>
      '$dynamicRef' in schema ||
      '$recursiveRef' in schema ||
      (holder !== undefined &&
        typeof schema.$id === 'string' &&
        !schema.$id.startsWith('#') &&
        subschemasOf(schema, []).some(
          ({ schema: { $ref } }) => typeof $ref === 'string' && $ref.startsWith('#'),
        )),
  );
}

class Proof {
  failedAt: string[] = [];
  private readonly budget = new Budget();
  private readonly inner: Cases;
  private readonly outer: Cases;
  private readonly equality: SchemaEquality;
  private readonly unions: Unions;
  /** The claims that are proved or being proved, in order. A recursive schema may rely on them. */
  private readonly claims: string[] = [];
  private readonly verdicts = new Map<string, boolean>();

  constructor(
    innerRoot: Json,
    outerRoot: Json,
    private readonly side: Side,
  ) {
    this.inner = new Cases(innerRoot, this.budget);
    this.outer = new Cases(outerRoot, this.budget);
    this.equality = new SchemaEquality(this.inner, this.outer, this.budget);
    this.unions = new Unions(this.inner, this.outer);
  }

  /** Whether every value that satisfies all of `schemas` provably satisfies `outer`. */
  within(schemas: Json[], outer: Json, path: string[]): boolean {
    if (outer === true) return true;
    const claim = `${this.inner.keyOf(schemas)} in ${this.outer.keyOf([outer])}`;
    const known = this.verdicts.get(claim);
    if (known !== undefined) return known;
    const [earlierClaims, earlierFailure] = [this.claims.push(claim) - 1, this.failedAt];
    this.verdicts.set(claim, true);
    const holds =
      schemas.some((schema) => this.equality.areEqual(schema, outer)) ||
      this.inner.of(schemas).every((one) => this.meets(one, outer, path, new Map()));
    if (holds) {
      this.failedAt = earlierFailure;
      return true;
    }
    // Later proofs may have assumed this claim, so they are discarded.
    for (const later of this.claims.splice(earlierClaims))
      if (this.verdicts.get(later)) this.verdicts.delete(later);
    this.verdicts.set(claim, false);
    if (path.length > this.failedAt.length) this.failedAt = path;
    return false;
  }

  /** `memo` caches the results for this case, so that a shared definition is checked once. */
  private meets(one: Case, schema: Json, path: string[], memo: Map<Json, boolean>): boolean {
    if (!isObject(schema)) return schema !== false;
    const known = memo.get(schema);
    if (known !== undefined) return known;
    memo.set(schema, false);
    const meets = (part: Json): boolean => this.meets(one, part, path, memo);
    const holds = this.budget.step(
      () =>
        (this.keepsOwnKeywords(one, schema, path) && this.keepsCombinators(one, schema, meets)) ||
        this.hasSame(one, schema),
    );
    memo.set(schema, holds);
    return holds;
  }

  private keepsCombinators(one: Case, schema: JsonObject, meets: (part: Json) => boolean): boolean {
    const target = this.outer.targetOf(schema);
    const [anyOf, oneOf] = [arrayAt(schema, 'anyOf'), arrayAt(schema, 'oneOf')];
    // With a discriminator, as pydantic writes it, the server picks one branch by its tag.
    const isAlone = (union: Json[], place: number): boolean =>
      schema.discriminator !== undefined ||
      this.unions
        .overlapping(union, one)
        .every((other) => other === place || this.excludes(one, union[other] ?? true));
    const meetsOnlyOne = (union: Json[]): boolean =>
      this.unions.some(union, one, (branch, place) => meets(branch) && isAlone(union, place));
    return (
      (target === undefined
        ? schema.$ref === undefined || this.hasSame(one, schema, ['$ref'])
        : meets(target)) &&
      (arrayAt(schema, 'allOf') ?? []).every(meets) &&
      (!anyOf || this.unions.some(anyOf, one, meets)) &&
      (!oneOf || meetsOnlyOne(oneOf) || this.hasSame(one, schema, ['oneOf']))
    );
  }

  private keepsOwnKeywords(one: Case, schema: JsonObject, path: string[]): boolean {
    const { kind, parts, value } = one;
    const isListed =
      value === undefined
        ? schema.enum === undefined && schema.const === undefined
        : this.outer.enumAllows(schema, value);
    if (!isListed || !allowsKind(schema, kind) || !keepsLimits(one, schema)) return false;

    const keepsUnranked = [...UNRANKED_FOR_ALL_KINDS, ...(UNRANKED[kind] ?? [])].every(
      (group) => !group.some((key) => isActive(schema, key)) || this.hasSame(one, schema, group),
    );
    if (!keepsUnranked || isDraft4Bound(schema)) return false;
    const within: Within = (inner, outer, step) => this.within(inner, outer, [...path, step]);
    if (kind === 'array')
      return !isActive(schema, 'unevaluatedItems') && keepsItems(parts, schema, within);
    if (kind !== 'object') return true;
    const place = { side: this.side, isRoot: path.length === 0 };
    return (
      !isActive(schema, 'unevaluatedProperties') && keepsProperties(parts, schema, within, place)
    );
  }

  private hasSame({ parts }: Case, schema: JsonObject, keywords?: string[]): boolean {
    return parts.some((part) => this.equality.areEqual(part, schema, keywords));
  }

  private excludes(one: Case, schema: Json): boolean {
    return this.outer
      .of([schema])
      .every((other) => areDisjoint([one, other], [this.inner, this.outer], this.budget));
  }
}

function isActive(schema: JsonObject, keyword: string): boolean {
  const value = schema[keyword];
  if (keyword === 'uniqueItems') return value === true;
  return keyword.startsWith('unevaluated') ? (value ?? true) !== true : value !== undefined;
}

function isDraft4Bound({ exclusiveMinimum, exclusiveMaximum }: JsonObject): boolean {
  return exclusiveMinimum === true || exclusiveMaximum === true;
}
