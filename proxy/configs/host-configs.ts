import type { ConfigListing, ConfigSource, ConfiguredEntry } from '@/lib/bridge/state';
import type { ConfigEntry } from '@/lib/config/config';
import { hostOfFile } from '@/lib/config/hosts';
import { previewOf } from '@/lib/config/preview';
import { flatEntry, LOCATION_KEYS } from '@/lib/config/shape';
import { InputError } from '@/lib/errors';
import { arrayAt, at, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import { Config } from './config-file';
import { hostConfigPaths } from './config-places';

/** What the page shows of a config. None of its secrets is in it. */
export function listConfig(source: ConfigSource): ConfigListing {
  const config = attempt(() => new Config(source));
  if (config instanceof InputError) {
    const host = 'path' in source ? hostOfFile(source.path)?.name : undefined;
    return { source, host, servers: [], fault: config.message };
  }
  const servers = config.entries.map((entry) => listEntry(config, entry));
  return { source, host: config.host?.name, servers };
}

function listEntry(config: Config, listed: ConfigEntry): ConfiguredEntry {
  const { name, entry } = listed;
  const prompts = config.promptsOf(listed);
  const standIns = prompts.map(({ id, options }) => [id, options?.[0]?.value ?? 'input'] as const);
  const outcome = attempt(() => config.fillIn(name, Object.fromEntries(standIns)).notes);
  return {
    name,
    inputs: prompts.map((prompt) => ({
      ...prompt,
      default: prompt.isPassword ? undefined : prompt.default,
      isOptional: prompt.default !== undefined,
    })),
    // An input may be the URL itself, which its stand-in is not.
    fault: outcome instanceof InputError && prompts.length === 0 ? outcome.message : undefined,
    notes: outcome instanceof InputError ? [] : outcome,
    ...previewOf(entry, config.host),
  };
}

/** The hosts' servers, to find their secrets in. Of one that cannot be filled in, it is what stands written. */
export function configuredSpecs(): ServerSpec[] {
  return hostConfigPaths().flatMap((path) => {
    const config = attempt(() => new Config({ path }));
    if (config instanceof InputError) return [];
    return config.entries.map(({ name, entry }) => {
      const spec = attempt(() => config.fillIn(name).spec);
      return spec instanceof InputError
        ? asWritten(flatEntry(objectAt(entry) ?? {}, config.host))
        : spec;
    });
  });
}

function asWritten(entry: JsonObject): ServerSpec {
  const strings = (key: string): Record<string, string> =>
    Object.fromEntries(
      Object.entries(objectAt(entry, key) ?? {}).map(([name, value]) => [
        name,
        stringAt(value) ?? '',
      ]),
    );
  const args = [
    ...LOCATION_KEYS.map((key) => at(entry, key)),
    ...(arrayAt(entry, 'args') ?? []),
  ].flatMap((word) => stringAt(word) ?? []);
  return {
    target: { kind: 'command', command: '', args },
    env: strings('env'),
    headers: strings('headers'),
  };
}

function attempt<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
