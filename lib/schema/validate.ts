import { Validator, type OutputUnit, type Schema } from '@cfworker/json-schema';
import { appendTo } from '@/lib/append-to';
import { msg } from '@/lib/i18n/text';
import { pathOfFragment } from '@/lib/json/pointer';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, withPlainNumbers, type Json } from '@/lib/json/value';
import { joinedByOr } from '@/lib/text/conjunctions';
import { explainKeyword, mismatchFault, type Fault } from './fault';
import { resolveReference } from './references';

/** Keywords whose error only wraps the errors of their subschemas. */
const WRAPPERS = new Set(
  '$ref $recursiveRef allOf if properties patternProperties additionalProperties unevaluatedProperties propertyNames dependentSchemas items prefixItems additionalItems unevaluatedItems'.split(
    ' ',
  ),
);

/**
 * Returns a function that lists where a value violates the schema. Creating or calling it may throw
 * on a broken schema, and a pattern may never finish, so the page does both in a worker.
 */
export function createValidator(schema: Json): (value: Json) => Fault[] {
  // Keywords beside a `$ref` always apply: generators intend that in every draft.
  const validator = new Validator(copyOf(schema), '2020-12', false);
  return (value) => explain(validator.validate(withPlainNumbers(value)).errors, schema, value);
}

/** The validator library mutates the schema that it is given. */
function copyOf(schema: Json): Schema {
  return JSON.parse(stringifyJson(schema)) as Schema;
}

/** The library lists errors depth first, including the errors of every branch of a union. */
function explain(errors: OutputUnit[], schema: Json, value: Json): Fault[] {
  const faults: Fault[] = [];
  for (let index = 0, error = errors[0]; error; error = errors[++index]) {
    const path = pathOfFragment(error.instanceLocation);
    if (error.keyword === 'anyOf' || error.keyword === 'oneOf') {
      const branches = branchErrors(error, errors.slice(index + 1));
      index += branches.flat().length;
      if (/\((?!0 )\d+ matches/.test(error.error)) {
        faults.push({
          path,
          keyword: 'oneOf',
          message: msg`matches more than one of the alternatives`,
        });
      } else {
        faults.push(
          ...nearestBranch(
            branches.map((branch) => explain(branch, schema, value)),
            path,
            at(value, ...path),
          ),
        );
      }
    } else if (!WRAPPERS.has(error.keyword) && !repeatsFormat(error, errors[index + 1])) {
      const holder = schemaAt(schema, pathOfFragment(error.keywordLocation).slice(0, -1));
      faults.push(...explainKeyword(error, path, holder, at(value, ...path)));
    }
  }
  return faults;
}

/** Zod repeats a format as a long pattern. If a value breaks both, the format makes the clearer message. */
function repeatsFormat(
  { keyword, keywordLocation, instanceLocation }: OutputUnit,
  next: OutputUnit | undefined,
): boolean {
  return (
    keyword === 'pattern' &&
    next?.instanceLocation === instanceLocation &&
    next.keywordLocation === keywordLocation.replace(/pattern$/, 'format')
  );
}

function branchErrors(union: OutputUnit, following: OutputUnit[]): OutputUnit[][] {
  const prefix = `${union.keywordLocation}/`;
  const branches = new Map<string, OutputUnit[]>();
  let branch = '';
  let afterWrapper = true;
  for (const error of following) {
    // A `false` schema's error has no location, and belongs to the wrapper just before it.
    if (error.keyword === 'false' && afterWrapper) afterWrapper = false;
    else if (!error.keywordLocation.startsWith(prefix)) break;
    else
      [branch, afterWrapper] = [
        error.keywordLocation.slice(prefix.length).split('/')[0] ?? '',
        WRAPPERS.has(error.keyword),
      ];
    appendTo(branches, branch, error);
  }
  return [...branches.values()];
}

/** The faults of the branch that the value was most likely meant for. */
function nearestBranch(branches: Fault[][], path: string[], value: Json | undefined): Fault[] {
  const mismatch = (faults: Fault[]): Fault | undefined =>
    faults.find((fault) => fault.expected !== undefined && fault.path.length === path.length);
  const distance = (faults: Fault[]): number =>
    faults.length + 1000 * faults.filter(({ keyword }) => keyword === 'const').length;
  const [nearest] = branches
    .filter((faults) => !mismatch(faults))
    .sort((a, b) => distance(a) - distance(b));
  if (nearest) return nearest;
  const expected = joinedByOr([
    ...new Set(branches.flatMap((faults) => mismatch(faults)?.expected ?? [])),
  ]);
  return [mismatchFault(path, 'anyOf', expected || msg`left out`, value)];
}

function schemaAt(root: Json, steps: string[]): Json | undefined {
  return steps.reduce<Json | undefined>((schema, step) => {
    const reference = step === '$ref' ? stringAt(schema, step) : undefined;
    return reference === undefined ? at(schema, step) : resolveReference(root, reference);
  }, root);
}
