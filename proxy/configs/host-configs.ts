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

/** The summary of a config that the page shows. It contains no secrets. */
export function listConfig(source: ConfigSource): ConfigListing {
  const config = orInputError(() => new Config(source));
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
  const placeholders = prompts.map(
    ({ id, options }) => [id, options?.[0]?.value ?? 'input'] as const,
  );
  const outcome = orInputError(() => config.fillIn(name, Object.fromEntries(placeholders)).notes);
  return {
    name,
    inputs: prompts.map((prompt) => ({
      ...prompt,
      default: prompt.isPassword ? undefined : prompt.default,
      isOptional: prompt.default !== undefined,
    })),
    // An error is not reported if the entry has inputs, since a placeholder may have caused it.
    fault: outcome instanceof InputError && prompts.length === 0 ? outcome.message : undefined,
    notes: outcome instanceof InputError ? [] : outcome,
    ...previewOf(entry, config.host),
  };
}

/** All hosts' servers, for finding secrets. An entry that fails to expand is used as written. */
export function configuredSpecs(): ServerSpec[] {
  return hostConfigPaths().flatMap((path) => {
    const config = orInputError(() => new Config({ path }));
    if (config instanceof InputError) return [];
    return config.entries.map(({ name, entry }) => {
      const spec = orInputError(() => config.fillIn(name).spec);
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

function orInputError<T>(read: () => T): T | InputError {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
