import * as z from 'zod';
import { msg } from '@/lib/i18n/text';
import { at, withPlainNumbers, type Json, type JsonPath } from '@/lib/json/value';
import { compiledIfBusy } from '@/lib/schema/compiled';
import { mismatchFault, zodTypePhrase, type Fault } from '@/lib/schema/fault';
import { joinedByOr } from '@/lib/text/conjunctions';

type Issue = z.core.$ZodIssue;

const FORMAT_NAMES: Partial<Record<string, string>> = {
  url: msg`a URL`,
  datetime: msg`a date and time with a time zone`,
};

/** Where a value breaks one of the SDK's schemas, in our words. */
export function faultsAgainst(
  schema: z.ZodType,
  value: Json,
  isIgnored: (issue: Issue) => boolean = () => false,
): Fault[] {
  const [compiled, plain] = [compiledIfBusy(schema), withPlainNumbers(value)];
  // Generating code for each of the schema's objects costs more than a few uses save.
  const context = compiled === schema ? { jitless: true } : undefined;
  if (z.validate(compiled, plain, context)) return [];
  const explain = (issues: Issue[], base: string[]): Fault[] =>
    issues.flatMap((issue) => {
      if (isIgnored(issue)) return [];
      const path = [...base, ...issue.path.map(String)];
      const found = at(value, ...path);
      if (found === undefined) return { path, keyword: issue.code, message: msg`is required` };
      if (issue.code === 'invalid_union' && issue.errors.length > 0)
        return nearestBranch(issue.errors.map((branch) => explain(branch, path)));
      const expected = expectedBy(issue);
      return expected
        ? mismatchFault(path, issue.code, expected, found)
        : { path, keyword: issue.code, message: msg`is not allowed (${issue.message})` };
    });
  return explain(compiled.safeParse(plain, context).error?.issues ?? [], []);
}

/** Prefixes each fault's path with `base`. */
export function withBasePath(base: JsonPath, faults: Fault[]): Fault[] {
  return faults.map((fault) => ({ ...fault, path: [...base.map(String), ...fault.path] }));
}

function expectedBy(issue: Issue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return zodTypePhrase(issue.expected);
    case 'invalid_value':
      return joinedByOr(issue.values.map((one) => JSON.stringify(one)));
    case 'invalid_format':
      return FORMAT_NAMES[issue.format];
    case 'too_small':
      return issue.origin === 'number' ? msg`at least ${String(issue.minimum)}` : undefined;
    case 'too_big':
      return issue.origin === 'array' ? undefined : msg`at most ${String(issue.maximum)}`;
    default:
      return undefined;
  }
}

/** The faults of the union branch that was most likely meant. A wrong constant rules a branch out. */
function nearestBranch(branches: Fault[][]): Fault[] {
  const constant = (faults: Fault[]): Fault | undefined =>
    faults.find(({ keyword }) => keyword === 'invalid_value');
  const [meant] = branches
    .filter((faults) => !constant(faults))
    .sort((a, b) => a.length - b.length);
  const first = constant(branches[0] ?? []);
  if (meant || !first) return meant ?? [];
  if (first.expected === undefined) return [first];
  const expected = joinedByOr([
    ...new Set(branches.map((faults) => constant(faults)?.expected ?? '')),
  ]);
  return [{ ...first, expected, message: first.message.replace(first.expected, () => expected) }];
}
