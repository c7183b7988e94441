import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { nearMatch } from '@/lib/text/near-match';
import type { Host } from './host';

const OFTEN_MISSPELT_KEYS = ['args', 'env', 'cwd', 'headers'];
const LONG_FORMS = new Map([
  ['arguments', 'args'],
  ['environment', 'env'],
]);
/** Matches a path such as `E:\new` or `.\test` after JSON has read its backslash as an escape. */
const ESCAPED_PATH = /^(?:[a-z]:|\.\.?)\p{Cc}/iu;

/** A path with spaces in it does not match. */
export const COMMAND_WITH_ARGS = /^[^\s/\\]+\s/;
export const LEADING_TILDE = /^~(?=$|[\\/])/;

/** Notes on mistakes that a host would silently ignore, or pass on to the server unchanged. */
export function likelyMistakes(
  entry: JsonObject,
  flat: JsonObject,
  host: Host | undefined,
): string[] {
  const words = [flat.command, flat.cwd, ...(arrayAt(flat, 'args') ?? [])];
  const escaped = words
    .filter((word) => ESCAPED_PATH.test(stringAt(word) ?? ''))
    .map(
      (word = '') =>
        msg`In ${stringifyJson(word)}, a backslash and the letter after it are read as a control character. Write each backslash twice.`,
    );
  const others = [
    COMMAND_WITH_ARGS.test(stringAt(entry, 'command') ?? '') &&
      !host?.commandIsList &&
      !host?.needsBareCommand &&
      msg`Its "command" has arguments in it, which not every host takes. Move them to "args".`,
    host?.envKey &&
      'env' in entry &&
      msg`Its "env" is not used. ${host.name} calls it "${host.envKey}".`,
    host?.commandIsList &&
      Array.isArray(entry.command) &&
      'args' in entry &&
      msg`Its "args" is not used. Put the arguments in "command".`,
    host &&
      !host.takesCwd &&
      'cwd' in flat &&
      msg`Its "cwd" is used here, but ${host.name} is not known to read that key.`,
  ];
  return [
    ...misspeltKeys(flat),
    ...escaped,
    ...tildeNotes(flat, host),
    ...others.flatMap((note) => note || []),
  ];
}

function misspeltKeys(flat: JsonObject): string[] {
  const absent = OFTEN_MISSPELT_KEYS.filter((key) => !(key in flat));
  return Object.keys(flat).flatMap((key) => {
    const meant = absent.find((known) => LONG_FORMS.get(key) === known) ?? nearMatch(key, absent);
    return meant && !OFTEN_MISSPELT_KEYS.includes(key)
      ? msg`Its "${key}" is not used. Did you mean "${meant}"?`
      : [];
  });
}

/** These are only notes, because some servers expand `~` themselves. */
function tildeNotes(flat: JsonObject, host: Host | undefined): string[] {
  const inArgs = (arrayAt(flat, 'args') ?? []).some((word) => {
    const text = stringAt(word) ?? '';
    return /^--[\w-]+=~[\\/]/.test(text) || (!host?.expandsTilde && LEADING_TILDE.test(text));
  });
  const inEnv = Object.entries(objectAt(flat, 'env') ?? {})
    .filter(([, value]) => LEADING_TILDE.test(stringAt(value) ?? ''))
    .map(([name]) => `env.${name}`);
  return [...(inArgs ? ['args'] : []), ...inEnv].map((place) =>
    host?.expandsTilde === undefined
      ? msg`Most hosts do not expand the ~ in ${place}, so the server gets it as it is. Write the full path.`
      : msg`${host.name} does not expand the ~ in ${place}, so the server gets it as it is. Write the full path.`,
  );
}
