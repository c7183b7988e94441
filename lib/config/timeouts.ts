import { msg } from '@/lib/i18n/text';
import { numberAt, stringAt, type JsonObject } from '@/lib/json/value';
import { MAX_TIMEOUT_MS } from '@/lib/limits';
import type { ServerSpec } from '@/lib/target/spec';
import type { Host, TimeKey } from './host';
import { HOSTS } from './hosts';

type Timeouts = Pick<ServerSpec, 'timeoutMs' | 'startTimeoutMs'>;

/** Keeps a short call timeout from limiting the start too, if the host has a timeout for each. */
const DEFAULT_START_MS = 10_000;

export function readTimeouts(
  entry: JsonObject,
  known: Host | undefined,
): Timeouts & { notes: string[] } {
  // A key such as `tool_timeout_sec` names its own unit.
  const host =
    known ?? HOSTS.find((one) => timeKeysOf(one).some((key) => key !== 'timeout' && key in entry));
  const ms = (timeKey: TimeKey | undefined): number | undefined => {
    if (!timeKey) return undefined;
    const [key, unitMs] = timeKey;
    const value = Math.round((numberAt(entry, key) ?? Number(stringAt(entry, key))) * unitMs);
    // People write a huge number to mean no limit.
    return value > 0 ? Math.min(value, MAX_TIMEOUT_MS) : undefined;
  };
  const timeoutMs = ms(host?.timeout);
  const startTimeoutMs =
    host?.startTimeouts &&
    (host.startTimeouts.map(ms).find(Boolean) ?? (timeoutMs && DEFAULT_START_MS));

  const key = host?.timeout && host.timeout[0] in entry ? host.timeout[0] : 'timeout';
  const reason =
    key === host?.timeout?.[0]
      ? msg`it is not a positive number`
      : host
        ? msg`${host.name} is not known to read it`
        : msg`its unit depends on the host`;
  const isUnused = timeoutMs === undefined && (entry[key] ?? null) !== null;
  const notes = isUnused
    ? [msg`Its "${key}" is not used, since ${reason}. Set a timeout with --timeout.`]
    : [];
  return { timeoutMs, startTimeoutMs, notes };
}

/** Rounds each timeout up to the host's unit, since some hosts accept only whole numbers. */
export function writeTimeouts(
  { timeoutMs, startTimeoutMs }: Timeouts,
  host: Host,
): Record<string, number> {
  const written = (ms: number | undefined, timeKey: TimeKey | undefined): object =>
    ms && timeKey ? { [timeKey[0]]: Math.ceil(ms / timeKey[1]) } : {};
  return {
    ...written(timeoutMs, host.timeout),
    ...written(
      startTimeoutMs === DEFAULT_START_MS ? undefined : startTimeoutMs,
      host.startTimeouts?.[0],
    ),
  };
}

export function timeKeysOf({ timeout, startTimeouts = [] }: Host): string[] {
  return [...(timeout ? [timeout] : []), ...startTimeouts].map(([key]) => key);
}
