import { stringifyJson } from '@/lib/json/text';
import { isObject, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { locateByName, locateByShape } from '@/lib/masking/locate';
import { holdsSecret, MASK, maskArguments, maskSecrets, maskUrlsIn } from '@/lib/masking/redact';

const REDACTED = '[redacted]';
const VARIABLE_KEYS = ['env', 'environment'];
/** These members of `oauth` are named like credentials, but are not. */
const PUBLIC_OAUTH_KEYS = ['authorizationUrl', 'tokenUrl', 'authorizationParams'];

/** A config's entry without the values of its variables, or anything else that looks secret. */
export function redactedEntry(entry: JsonObject): JsonObject {
  return mapValues(entry, (value, key) => {
    if (VARIABLE_KEYS.includes(key))
      return isObject(value) ? mapValues(value, () => REDACTED) : REDACTED;
    if (key === 'headers' && Array.isArray(value)) return value.map(redactedHeader);
    if (key !== 'oauth' || !isObject(value)) return redactedMember(value, key);
    return mapValues(value, (member, name) =>
      PUBLIC_OAUTH_KEYS.includes(name) ? redacted(member) : redactedMember(member, name),
    );
  });
}

/** In a list, a header may be a list of its name and its value. */
function redactedHeader(header: Json): Json {
  const name = stringAt(header, 0);
  return Array.isArray(header) && name !== undefined
    ? [name, redactedMember(header[1] ?? null, name)]
    : redacted(header);
}

function redactedMember(value: Json, key: string): Json {
  return holdsSecret(key, '') && typeof value !== 'boolean' ? REDACTED : redacted(value);
}

function redacted(value: Json): Json {
  if (typeof value === 'string') return redactedText(value);
  if (isObject(value)) {
    // A list may hold settings as `{ key, value }` or `{ name, value }`.
    const name = stringAt(value, 'key') ?? stringAt(value, 'name');
    if (name === undefined || value.value === undefined) return redactedEntry(value);
    return mapValues(value, (member, key) =>
      key === 'key' ? member : redactedMember(member, key === 'value' ? name : key),
    );
  }
  if (!Array.isArray(value)) return value;
  const words = value.map((item) => stringAt(item) ?? stringifyJson(item));
  const masked = maskArguments(words);
  return value.map((item, index) =>
    masked[index] === MASK && item !== MASK ? REDACTED : redacted(item),
  );
}

/** The text may be a whole command line, as in `sh -c "server --token abc"`. */
function redactedText(text: string): string {
  const found = [...locateByShape(text), ...locateByName(text)].filter((one) => !one.isDoubtful);
  const [whole = ''] = maskArguments([maskUrlsIn(text)]);
  const masked = maskSecrets(
    maskArguments(whole.split(' ')).join(' '),
    found.map(({ value }) => value),
  );
  return masked === text ? text : masked.replaceAll(MASK, REDACTED);
}

function mapValues(object: JsonObject, map: (value: Json, key: string) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));
}
