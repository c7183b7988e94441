import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  isNumber,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { splitCommandLine } from '@/lib/target/command-line';
import { specFromEntry } from '@/lib/target/saved-entry';
import type { ServerSpec } from '@/lib/target/spec';
import { nearMatch } from '@/lib/text/near-match';
import type { Host } from './hosts';
import { environmentValue, expandVariables, type Surroundings } from './variables';

const URL_KEYS = ['url', 'httpUrl', 'serverUrl', 'baseUrl'];
export const LOCATION_KEYS = ['command', ...URL_KEYS];

/** Keys that mean the same in our own saved servers, which are a config too. */
const OWN_KEYS =
  'file demo cleanEnv stderrEncoding caFile insecure protocol timeoutMs startTimeoutMs servesAt'.split(
    ' ',
  );

const SLIPPERY_KEYS = ['args', 'env', 'cwd', 'headers'];
const LONG_FORMS = new Map([
  ['arguments', 'args'],
  ['environment', 'env'],
]);
const WHOLE_LINE = /^[^\s/\\]+\s/;
/** What JSON makes of `E:\new` or `.\test`. */
const ESCAPED_PATH = /^(?:[a-z]:|\.\.?)\p{Cc}/iu;
const CODEX_START_SECONDS = 10;

export interface ReadEntry {
  spec: ServerSpec;
  envFile: string | undefined;
  /** What of the entry was left unused, and why. */
  notes: string[];
}

/** An entry in any host's words, with its variables filled in. */
export function readEntry(entry: Json, host: Host | undefined, around: Surroundings): ReadEntry {
  if (!isObject(entry)) throw new InputError('It must be an object, with a "command" or a "url".');
  // People write a port or a switch without quotes. Any other type is refused further on.
  const filled = (value: Json): Json => {
    if (typeof value === 'string') return expandVariables(value, host, around);
    return isNumber(value) || typeof value === 'boolean' ? String(value) : value;
  };
  const text = (key: string): string | undefined =>
    stringAt(filled(entry[key] ?? null)) || undefined;
  const filledMap = (value: Json | undefined): Json | undefined =>
    isObject(value) ? mapValues(withoutNulls(value), filled) : (value ?? undefined);

  const command = text('command');
  const url = URL_KEYS.map(text).find(Boolean);
  const { timeoutMs, notes } = timeoutOf(entry, host);
  const args = (): Json | undefined =>
    arrayAt(entry, 'args')?.map(filled) ?? entry.args ?? undefined;
  const located =
    command || !url
      ? {
          ...(command ? commandOf(command, args()) : { args: args() }),
          env: filledMap(entry.env),
          cwd: text('cwd'),
        }
      : {
          url,
          type: transportOf(entry),
          headers: withHeadersFromEnvironment(
            filledMap(entry.headers ?? entry.http_headers),
            entry,
            around,
          ),
        };
  const own = Object.fromEntries(Object.entries(entry).filter(([key]) => OWN_KEYS.includes(key)));
  const given = Object.entries({
    timeoutMs,
    startTimeoutMs: startTimeoutOf(entry),
    ...own,
    ...located,
  }).flatMap(([key, value]) => (value === undefined ? [] : [[key, value] as const]));
  return {
    spec: specFromEntry(Object.fromEntries(given)),
    envFile: text('envFile'),
    notes: [...notes, ...slipsIn(entry)],
  };
}

/** What a host would stumble over, or pass over in silence. */
function slipsIn(entry: JsonObject): string[] {
  const absent = SLIPPERY_KEYS.filter((key) => !(key in entry));
  const misspelt = Object.keys(entry).flatMap((key) => {
    const meant = absent.find((known) => LONG_FORMS.get(key) === known) ?? nearMatch(key, absent);
    return meant && !SLIPPERY_KEYS.includes(key)
      ? `Its "${key}" is not used. Did you mean "${meant}"?`
      : [];
  });
  const isLine = WHOLE_LINE.test(stringAt(entry, 'command') ?? '');
  const escaped = [entry.command, entry.cwd, ...(arrayAt(entry, 'args') ?? [])]
    .filter((word) => ESCAPED_PATH.test(stringAt(word) ?? ''))
    .map(
      (word = '') =>
        `In ${stringifyJson(word)}, a backslash and the letter after it are read as a control character. Write each backslash twice.`,
    );
  return [
    ...misspelt,
    ...escaped,
    ...(isLine
      ? ['Its "command" has arguments in it, which not every host takes. Move them to "args".']
      : []),
  ];
}

/** Some hosts take a whole command line as the command. A path with spaces in it is not one. */
function commandOf(
  command: string,
  args: Json | undefined,
): { command: string; args: Json | undefined } {
  const isLine = WHOLE_LINE.test(command) && (args === undefined || arrayAt(args)?.length === 0);
  const [first = command, ...rest] = isLine ? splitCommandLine(command) : [command];
  return { command: first, args: isLine ? rest : args };
}

/** Undefined leaves it to be found by asking the server. */
function transportOf(entry: JsonObject): 'http' | 'sse' | undefined {
  const named = (stringAt(entry, 'type') ?? stringAt(entry, 'transportType'))?.toLowerCase();
  if (named === 'sse') return named;
  return named?.startsWith('streamable') || 'httpUrl' in entry ? 'http' : undefined;
}

function withHeadersFromEnvironment(
  headers: Json | undefined,
  entry: JsonObject,
  around: Surroundings,
): Json | undefined {
  const added = mapValues(objectAt(entry, 'env_http_headers') ?? {}, (name) =>
    environmentValue(stringAt(name) ?? '', around),
  );
  const bearer = stringAt(entry, 'bearer_token_env_var');
  if (bearer) added.Authorization = `Bearer ${environmentValue(bearer, around)}`;
  return Object.keys(added).length > 0 ? { ...objectAt(headers), ...added } : headers;
}

function timeoutOf(
  entry: JsonObject,
  host: Host | undefined,
): { timeoutMs?: number; notes: string[] } {
  const [key, unit] =
    'tool_timeout_sec' in entry ? ['tool_timeout_sec', 1000] : ['timeout', host?.timeoutUnit];
  const given = at(entry, key) ?? undefined;
  if (given === undefined) return { notes: [] };
  const timeoutMs = Math.round(Number(given) * (unit ?? 0));
  if (timeoutMs > 0) return { timeoutMs, notes: [] };
  const reason = unit ? 'it is no positive number' : 'its unit depends on the host';
  return { notes: [`Its "${key}" is not used, since ${reason}. Set one with --timeout.`] };
}

/** Codex times the start apart from the calls. */
function startTimeoutOf(entry: JsonObject): number | undefined {
  const byDefault = 'tool_timeout_sec' in entry ? CODEX_START_SECONDS : undefined;
  const ms = Math.round(Number(entry.startup_timeout_sec ?? byDefault) * 1000);
  return ms > 0 ? ms : undefined;
}

function withoutNulls(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== null));
}

function mapValues(object: JsonObject, change: (value: Json) => Json): JsonObject {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value)]));
}
