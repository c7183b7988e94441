import { msg } from '@/lib/i18n/text';
import { asText } from '@/lib/json/as-text';
import { pathOfPointer } from '@/lib/json/pointer';
import { tryParseJson } from '@/lib/json/text';
import { at, type Json, type JsonObject } from '@/lib/json/value';
import type { Check, KeptSource } from './check';
import { shown, type Mismatch } from './judge';

export interface Keeping {
  values: Map<string, Json>;
  /** One for each value that the answer does not have. */
  mismatches: Mismatch[];
}

/** Takes the values that a check keeps from its `{ result }` or `{ error }`. */
export function keepValues({ keep = {} }: Check, outcome: JsonObject): Keeping {
  const keeping: Keeping = { values: new Map(), mismatches: [] };
  for (const [name, source] of Object.entries(keep)) {
    const { from, match }: KeptSource = typeof source === 'string' ? { from: source } : source;
    const found = pathOfPointer(from).reduce<Json | undefined>(memberOf, outcome);
    const value = found === undefined || match === undefined ? found : matchIn(found, match);
    if (value !== undefined) keeping.values.set(name, value);
    else
      keeping.mismatches.push({
        at: from,
        expected:
          match === undefined
            ? msg`a value to keep as ${shown(name)}`
            : msg`a match of /${match}/ to keep as ${shown(name)}`,
        actual: found === undefined ? msg`nothing` : shown(found),
      });
  }
  return keeping;
}

/** A pointer goes on into a text that holds JSON, which is how many tools return an object. */
function memberOf(value: Json | undefined, step: string): Json | undefined {
  const holder = typeof value === 'string' ? tryParseJson(value) : value;
  return Array.isArray(holder) && !/^\d+$/.test(step) ? undefined : at(holder, step);
}

/** The pattern's first group, or the whole match if it has no group. */
function matchIn(value: Json, pattern: string): string | undefined {
  const found = new RegExp(pattern).exec(asText(value));
  return found?.[found.length > 1 ? 1 : 0];
}
