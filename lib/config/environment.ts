// How a host changes the environment variables and headers of an entry.
import { msg } from '@/lib/i18n/text';
import {
  arrayAt,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import type { Host } from './host';
import { environmentValue, unsetError, type VariableSources } from './variables';

interface Context {
  flat: JsonObject;
  host: Host | undefined;
  sources: VariableSources;
  notes: Set<string>;
}

export function variablesFor(given: Json | undefined, context: Context): Json | undefined {
  if (given !== undefined && !isObject(given)) return given;
  const { host, sources, notes } = context;
  const own = Object.entries(given ?? {}).flatMap(([name, value]): [string, Json][] => {
    if (host?.dropsFromEnv?.test(name)) {
      notes.add(droppedNote(host, name));
      return [];
    }
    const isAppended = host?.appendsPath && /^PATH$/i.test(name) && typeof value === 'string';
    const delimiter = sources.pathSeparator === '/' ? ':' : ';';
    const before = isAppended && environmentValue(name, sources);
    return [[name, before ? before + delimiter + value : value]];
  });
  const all = [...passedOn(context), ...own];
  return all.length > 0 ? Object.fromEntries(all) : undefined;
}

export function droppedNote(host: Host, name: string): string {
  return msg`${host.name} does not let an entry set ${name}, so the server starts without that value.`;
}

/** The names in Codex's `env_vars`. */
export function namesPassedOn(flat: JsonObject): string[] | undefined {
  return arrayAt(flat, 'env_vars')?.flatMap(
    (item) => stringAt(item) ?? stringAt(item, 'name') ?? [],
  );
}

function passedOn({ flat, host, sources, notes }: Context): [string, string][] {
  const listed = namesPassedOn(flat);
  if (host?.cleansEnv && !listed)
    notes.add(
      msg`As in ${host.name}, the server inherits only a few variables, such as PATH and HOME. To pass on others, list them in "env_vars".`,
    );
  return (listed ?? []).flatMap((name) => {
    const value = environmentValue(name, sources);
    if (value !== undefined) return [[name, value]];
    notes.add(msg`In env_vars, the variable ${name} is not set, so the server starts without it.`);
    return [];
  });
}

/** Adds the headers that Codex reads from the environment. Throws only if the bearer token is unset. */
export function headersFor(
  given: Json | undefined,
  { flat, sources, notes }: Context,
): Json | undefined {
  const added: [string, string][] = [];
  for (const [header, variable] of Object.entries(objectAt(flat, 'env_http_headers') ?? {})) {
    const name = stringAt(variable) ?? '';
    const value = environmentValue(name, sources);
    if (value?.trim()) added.push([header, value]);
    else
      notes.add(
        msg`The variable ${name} is empty or not set, so the header ${header} is not sent.`,
      );
  }
  const bearer = stringAt(flat, 'bearer_token_env_var');
  if (bearer) {
    const token = environmentValue(bearer, sources);
    if (!token) throw unsetError(bearer);
    added.push(['Authorization', `Bearer ${token}`]);
  }
  return added.length > 0 ? { ...objectAt(given), ...Object.fromEntries(added) } : given;
}
