// What a host adds to, or takes from, the variables and headers that an entry gives.
import {
  arrayAt,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import type { Host } from './host';
import { environmentValue, unsetError, type Surroundings } from './variables';

interface Context {
  flat: JsonObject;
  host: Host | undefined;
  around: Surroundings;
  notes: Set<string>;
}

export function variablesFor(given: Json | undefined, context: Context): Json | undefined {
  if (given !== undefined && !isObject(given)) return given;
  const { host, around, notes } = context;
  const own = Object.entries(given ?? {}).flatMap(([name, value]): [string, Json][] => {
    if (host?.dropsFromEnv?.test(name)) {
      notes.add(droppedNote(host, name));
      return [];
    }
    const isAppended = host?.appendsPath && /^PATH$/i.test(name) && typeof value === 'string';
    const delimiter = around.pathSeparator === '/' ? ':' : ';';
    const before = isAppended && environmentValue(name, around);
    return [[name, before ? before + delimiter + value : value]];
  });
  const all = [...passedOn(context), ...own];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

export function droppedNote(host: Host, name: string): string {
  return `${host.name} does not let an entry set ${name}, so the server starts without that value.`;
}

/** The names in Codex's `env_vars`. */
export function namesPassedOn(flat: JsonObject): string[] | undefined {
  return arrayAt(flat, 'env_vars')?.flatMap(
    (item) => stringAt(item) ?? stringAt(item, 'name') ?? [],
  );
}

function passedOn({ flat, host, around, notes }: Context): [string, string][] {
  const listed = namesPassedOn(flat);
  if (host?.cleansEnv && !listed)
    notes.add(
      `As in ${host.name}, it inherits only a few variables, such as PATH and HOME. To pass on others, list them in "env_vars".`,
    );
  return (listed ?? []).flatMap((name) => {
    const value = environmentValue(name, around);
    if (value !== undefined) return [[name, value]];
    notes.add(`In env_vars, the variable ${name} is not set, so the server starts without it.`);
    return [];
  });
}

/** Adds those that Codex takes from the environment. It fails only for want of the bearer token. */
export function headersFor(
  given: Json | undefined,
  { flat, around, notes }: Context,
): Json | undefined {
  const added: [string, string][] = [];
  for (const [header, variable] of Object.entries(objectAt(flat, 'env_http_headers') ?? {})) {
    const name = stringAt(variable) ?? '';
    const value = environmentValue(name, around);
    if (value?.trim()) added.push([header, value]);
    else
      notes.add(`The variable ${name} is empty or not set, so the header ${header} is not sent.`);
  }
  const bearer = stringAt(flat, 'bearer_token_env_var');
  if (bearer) {
    const token = environmentValue(bearer, around);
    if (!token) throw unsetError(bearer);
    added.push(['Authorization', `Bearer ${token}`]);
  }
  return added.length > 0 ? { ...objectAt(given), ...Object.fromEntries(added) } : given;
}
