import { isJsonContainer } from '@/lib/json/rewrite';
import { tryParseJson } from '@/lib/json/text';
import { at, isObject, jsonEqual, type Json } from '@/lib/json/value';
import { MASK } from '@/lib/masking/redact';
import { fitsLiterals } from '@/lib/text/literal-pattern';

/** A star beside a mask cannot be told from the mask's own. */
const MASKS = /\*{3,}/;

/** Whether `given` could be what an export masked to `recorded`. A mask stands for any value or text. */
export function matchesMasked(recorded: Json | undefined, given: Json | undefined): boolean {
  if (recorded === undefined || given === undefined) return false;
  if (recorded === MASK) return true;
  if (typeof recorded === 'string' && typeof given === 'string' && recorded.includes(MASK))
    return (
      fitsLiterals(given, recorded.split(MASKS)) ||
      (isJsonContainer(recorded) && matchesMasked(tryParseJson(recorded), tryParseJson(given)))
    );
  if (Array.isArray(recorded) && Array.isArray(given))
    return (
      recorded.length === given.length &&
      recorded.every((item, index) => matchesMasked(item, given[index]))
    );
  if (!isObject(recorded) || !isObject(given)) return jsonEqual(recorded, given);
  const keys = Object.keys(recorded);
  return (
    keys.length === Object.keys(given).length &&
    keys.every((key) => matchesMasked(recorded[key], at(given, key)))
  );
}
