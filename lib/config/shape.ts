import { at, isObject, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { Host } from './host';

export const URL_KEYS = ['url', 'httpUrl', 'serverUrl', 'baseUrl'];
export const LOCATION_KEYS = ['command', ...URL_KEYS];

/**
 * Normalizes any host's entry to `command` (a string), `args`, `env`, `headers` and `type`. No
 * value is validated or expanded.
 */
export function flatEntry(entry: JsonObject, host?: Host): JsonObject {
  const { transport, command, ...rest } = entry;
  const flat: JsonObject = { ...rest, ...objectAt(transport), ...commandIn(command) };
  const envKey = host ? host.envKey : Array.isArray(command) && !flat.env && 'environment';
  const { [envKey || 'env']: env, http_headers: headers, ...others } = flat;
  const type = flat.type ?? flat.transportType ?? stringAt(transport);
  return withoutUndefined({ ...others, env, headers: flat.headers ?? headers, type });
}

/** opencode's `command` is a list, and in older versions of Zed it is an object. */
function commandIn(command: Json | undefined): JsonObject {
  if (Array.isArray(command)) return { command: command[0] ?? null, args: command.slice(1) };
  if (!isObject(command)) return withoutUndefined({ command });
  const { path = null, ...rest } = command;
  return { ...rest, command: path };
}

/** Whether a value names a command or a URL, in any host's shape. */
export function isEntry(value: Json | undefined): boolean {
  const flat = isObject(value) ? flatEntry(value) : undefined;
  return LOCATION_KEYS.some((key) => typeof at(flat, key) === 'string');
}

export function withoutUndefined(object: Record<string, Json | undefined>): JsonObject {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => (value === undefined ? [] : [[key, value]])),
  );
}
