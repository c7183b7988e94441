import { appendTo } from '@/lib/append-to';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import { pathOfPointer } from '@/lib/json/pointer';
import { at, isObject, type Json } from '@/lib/json/value';
import type { Check, Use } from './check';
import { asJson } from './list-format';

/** The names of the kept values that a check uses. */
export function namesUsedBy({ use = {} }: Check): string[] {
  return Object.values(use).flatMap((one) =>
    typeof one === 'string'
      ? [one]
      : one.flatMap((piece) => (typeof piece === 'string' ? [] : [piece.kept])),
  );
}

/** The check with each kept value in its place. `values` must have every name that the check uses. */
export function withKeptValues(check: Check, values: ReadonlyMap<string, Json>): Check {
  const valueOf = (name: string): Json => values.get(name) ?? null;
  const valueFor = (use: Use): Json =>
    typeof use === 'string'
      ? valueOf(use)
      : use
          .map((piece) => (typeof piece === 'string' ? piece : asText(valueOf(piece.kept))))
          .join('');
  let filled = asJson(check);
  for (const [pointer, use] of Object.entries(check.use ?? {})) {
    const value = pointer === '/expect/contains' ? asText(valueFor(use)) : valueFor(use);
    filled = withValue(filled, pathOfPointer(pointer), value, pointer);
  }
  return filled as Json & Check;
}

/** Missing objects on the way are added, and so is an array's next item. */
function withValue(holder: Json, [step, ...rest]: string[], value: Json, pointer: string): Json {
  if (step === undefined) return value;
  // Only an array is given a first item, so `/content/0/text` needs no placeholder either.
  const member = at(holder, step) ?? (rest[0] === '0' ? [] : {});
  if (isObject(holder)) return { ...holder, [step]: withValue(member, rest, value, pointer) };
  if (Array.isArray(holder) && /^\d+$/.test(step) && Number(step) <= holder.length)
    return holder.toSpliced(Number(step), 1, withValue(member, rest, value, pointer));
  throw new InputError(
    msg`The check has no place for a value at ${pointer}. Correct that pointer in its "use".`,
  );
}

/**
 * The indexes of the checks to run for the one at `index`, in order and ending with that one. They
 * are the earlier checks that keep its values, and those that use the same values, since they may
 * have changed what the values name.
 */
export function workflowOf(checks: Check[], index: number): number[] {
  const links = new Map<number, number[]>();
  const keepers = new Map<string, number>();
  for (const [position, check] of checks.slice(0, index + 1).entries()) {
    for (const keeper of namesUsedBy(check).flatMap((name) => keepers.get(name) ?? [])) {
      appendTo(links, position, keeper);
      appendTo(links, keeper, position);
    }
    for (const name of Object.keys(check.keep ?? {})) keepers.set(name, position);
  }
  const reached = new Set([index]);
  for (const position of reached) for (const other of links.get(position) ?? []) reached.add(other);
  return [...reached].sort((a, b) => a - b);
}
