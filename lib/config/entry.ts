import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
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
import { LEADING_TILDE, likelyMistakes, COMMAND_WITH_ARGS } from './mistakes';
import { readTimeouts, timeKeysOf } from './timeouts';
import { Expander, type VariableSources } from './variables';

/** The keys of our own saved-servers file, which can be read as a config too. */
const OWN_KEYS =
  'file demo cleanEnv stderrEncoding caFile insecure protocol timeoutMs startTimeoutMs servesAt'.split(
    ' ',
  );

export interface ReadEntry {
  spec: ServerSpec;
  origin: Origin;
  envFile: string | undefined;
  /** Notes on the parts of the entry that are ignored or may surprise the user. */
  notes: string[];
}

/** An entry as its host reads it, with its variables filled in. */
export function readEntry(
  given: ConfigEntry,
  host: Host | undefined,
  sources: VariableSources,
): ReadEntry {
  const { name, entry } = given;
  if (!isObject(entry))
    throw new InputError(msg`It must be an object, with a "command" or a "url".`);
  if (host?.noLocationMessage && !isEntry(entry)) throw new InputError(host.noLocationMessage);
  const flat = flatEntry(entry, host);
  const expander = new Expander(host, sources);
  const { notes } = expander;

  // People write ports and booleans without quotes. Other types are refused by `specFromEntry`.
  const expand = (value: Json, place: string): Json => {
    if (isNumber(value) || typeof value === 'boolean') return String(value);
    if (typeof value !== 'string') return value;
    const text = expander.expand(value, place);
    const isPath = host?.expandsTilde && ['command', 'args', 'cwd'].includes(place);
    return isPath ? text.replace(LEADING_TILDE, () => sources.userHome) : text;
  };
  const text = (key: string): string | undefined =>
    stringAt(expand(flat[key] ?? null, key)) || undefined;
  const map = (key: string): Json | undefined => {
    const pairs = Object.entries(objectAt(flat, key) ?? {}).filter(([, value]) => value !== null);
    return isObject(flat[key])
      ? Object.fromEntries(pairs.map(([one, value]) => [one, expand(value, `${key}.${one}`)]))
      : (flat[key] ?? undefined);
  };
  const args = (): Json | undefined =>
    arrayAt(flat, 'args')?.map((word) => expand(word, 'args')) ?? flat.args ?? undefined;

  const command = text('command');
  const url = command ? undefined : URL_KEYS.map(text).find(Boolean);
  const context = { flat, host, sources, notes };
  const location = url
    ? { url, type: transportOf(flat), headers: headersFor(map('headers'), context) }
    : {
        ...commandOf(command, args()),
        env: variablesFor(map('env'), context),
        cleanEnv: host?.cleansEnv,
        cwd: text('cwd'),
      };
  const { notes: timeoutNotes, ...timeouts } = readTimeouts(flat, host);
  const own = Object.fromEntries(Object.entries(flat).filter(([key]) => OWN_KEYS.includes(key)));
  const faults =
    host && faultsIn({ ...given, entry, flat, host, expanded: [...expander.expanded] });
  return {
    spec: specFromEntry(withoutUndefined({ ...timeouts, ...location, ...own })),
    envFile: text('envFile'),
    origin: {
      name,
      host: host?.name,
      settings: otherSettings(flat, host),
      passedOn: namesPassedOn(flat),
      faults: faults?.length ? faults : undefined,
    },
    notes: [...timeoutNotes, ...notes, ...likelyMistakes(entry, flat, host)],
  };
}

/** Some hosts take a whole command line as the command. */
function commandOf(
  command: string | undefined,
  args: Json | undefined,
): { command: string | undefined; args: Json | undefined } {
  const hasNoArgs = args === undefined || arrayAt(args)?.length === 0;
  if (!command || !hasNoArgs || !COMMAND_WITH_ARGS.test(command)) return { command, args };
  const [first, ...rest] = splitCommandLine(command);
  return { command: first, args: rest };
}

/** Undefined means that the transport is detected when connecting. */
function transportOf(flat: JsonObject): 'http' | 'sse' | undefined {
  const named = stringAt(flat, 'type')?.toLowerCase();
  if (named === 'sse') return named;
  return named?.startsWith('streamable') || 'httpUrl' in flat ? 'http' : undefined;
}

/** Settings that only the host uses, such as `autoApprove`. Strings are dropped: they may be secret. */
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
