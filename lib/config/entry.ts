import { InputError } from '@/lib/errors';
import {
  arrayAt,
  isNumber,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { splitCommandLine } from '@/lib/target/command-line';
import { specFromEntry } from '@/lib/target/saved-entry';
import type { Origin, ServerSpec } from '@/lib/target/spec';
import type { ConfigEntry } from './config';
import { faultsIn } from './entry-faults';
import { headersFor, namesPassedOn, variablesFor } from './environment';
import type { Host } from './host';
import { flatEntry, isEntry, URL_KEYS, withoutUndefined } from './shape';
import { LEADING_TILDE, slipsIn, WHOLE_LINE } from './slips';
import { readTimeouts, timeKeysOf } from './timeouts';
import { Expander, type Surroundings } from './variables';

/** Keys that mean the same in our own saved servers, which are a config too. */
const OWN_KEYS =
  'file demo cleanEnv stderrEncoding caFile insecure protocol timeoutMs startTimeoutMs servesAt'.split(
    ' ',
  );

export interface ReadEntry {
  spec: ServerSpec;
  origin: Origin;
  envFile: string | undefined;
  /** What of the entry was left unused or may surprise, and why. */
  notes: string[];
}

/** An entry as its host reads it, with its variables filled in. */
export function readEntry(
  given: ConfigEntry,
  host: Host | undefined,
  around: Surroundings,
): ReadEntry {
  const { name, entry } = given;
  if (!isObject(entry)) throw new InputError('It must be an object, with a "command" or a "url".');
  if (host?.withoutLocation && !isEntry(entry)) throw new InputError(host.withoutLocation);
  const flat = flatEntry(entry, host);
  const expander = new Expander(host, around);
  const { notes } = expander;

  // People write a port or a switch without quotes. Any other type is refused further on.
  const filled = (value: Json, place: string): Json => {
    if (isNumber(value) || typeof value === 'boolean') return String(value);
    if (typeof value !== 'string') return value;
    const text = expander.expand(value, place);
    const isPath = host?.expandsTilde && ['command', 'args', 'cwd'].includes(place);
    return isPath ? text.replace(LEADING_TILDE, () => around.userHome) : text;
  };
  const text = (key: string): string | undefined =>
    stringAt(filled(flat[key] ?? null, key)) || undefined;
  const map = (key: string): Json | undefined => {
    const pairs = Object.entries(objectAt(flat, key) ?? {}).filter(([, value]) => value !== null);
    return isObject(flat[key])
      ? Object.fromEntries(pairs.map(([one, value]) => [one, filled(value, `${key}.${one}`)]))
      : (flat[key] ?? undefined);
  };
  const args = (): Json | undefined =>
    arrayAt(flat, 'args')?.map((word) => filled(word, 'args')) ?? flat.args ?? undefined;

  const command = text('command');
  const url = command ? undefined : URL_KEYS.map(text).find(Boolean);
  const context = { flat, host, around, notes };
  const located = url
    ? { url, type: transportOf(flat), headers: headersFor(map('headers'), context) }
    : {
        ...commandOf(command, args()),
        env: variablesFor(map('env'), context),
        cleanEnv: host?.cleansEnv,
        cwd: text('cwd'),
      };
  const { notes: onTimeouts, ...timeouts } = readTimeouts(flat, host);
  const own = Object.fromEntries(Object.entries(flat).filter(([key]) => OWN_KEYS.includes(key)));
  const faults = host && faultsIn({ ...given, entry, flat, host, filled: [...expander.filled] });
  return {
    spec: specFromEntry(withoutUndefined({ ...timeouts, ...located, ...own })),
    envFile: text('envFile'),
    origin: {
      name,
      host: host?.name,
      settings: otherSettings(flat, host),
      passedOn: namesPassedOn(flat),
      faults: faults?.length ? faults : undefined,
    },
    notes: [...onTimeouts, ...notes, ...slipsIn(entry, flat, host)],
  };
}

/** Some hosts take a whole command line as the command. */
function commandOf(
  command: string | undefined,
  args: Json | undefined,
): { command: string | undefined; args: Json | undefined } {
  const hasNoArgs = args === undefined || arrayAt(args)?.length === 0;
  if (!command || !hasNoArgs || !WHOLE_LINE.test(command)) return { command, args };
  const [first, ...rest] = splitCommandLine(command);
  return { command: first, args: rest };
}

/** Undefined leaves it to be found by asking the server. */
function transportOf(flat: JsonObject): 'http' | 'sse' | undefined {
  const named = stringAt(flat, 'type')?.toLowerCase();
  if (named === 'sse') return named;
  return named?.startsWith('streamable') || 'httpUrl' in flat ? 'http' : undefined;
}

/** Switches, numbers and lists that only the host uses, such as `autoApprove`. A text may be a secret, and is not kept. */
function otherSettings(flat: JsonObject, host: Host | undefined): Origin['settings'] {
  const used = ['args', 'env_vars', ...OWN_KEYS, ...(host ? timeKeysOf(host) : [])];
  const settings = Object.entries(flat).flatMap(
    ([key, value]): [string, number | boolean | string[]][] => {
      const isCount = isNumber(value) || (key === 'timeout' && Number(stringAt(value)) > 0);
      const isList = Array.isArray(value) && value.every((item) => typeof item === 'string');
      if (used.includes(key)) return [];
      if (isCount) return Number.isFinite(Number(value)) ? [[key, Number(value)]] : [];
      return isList || typeof value === 'boolean' ? [[key, value]] : [];
    },
  );
  return Object.fromEntries(settings);
}
