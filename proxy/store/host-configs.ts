import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConfigListing, ConfigSource } from '@/lib/bridge/state';
import { LOCATION_KEYS } from '@/lib/config/entry';
import { hostOfFile, HOSTS } from '@/lib/config/hosts';
import { inputsOf, previewOf } from '@/lib/config/preview';
import { InputError } from '@/lib/errors';
import { arrayAt, at, objectAt, stringAt, type Json } from '@/lib/json/value';
import type { ServerSpec } from '@/lib/target/spec';
import { Config } from './config-file';

/** The hosts' files that exist, this project's first. They are only ever read. */
export function hostConfigPaths(): string[] {
  const { APPDATA, LOCALAPPDATA, XDG_CONFIG_HOME } = process.env;
  const home = homedir();
  const applications: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA,
    darwin: join(home, 'Library', 'Application Support'),
  };
  const roots = {
    '.': process.cwd(),
    '~': home,
    APP: applications[process.platform] ?? (XDG_CONFIG_HOME || join(home, '.config')),
    LOCAL: LOCALAPPDATA,
  };
  const paths = Object.entries(roots).flatMap(([mark, root]) =>
    HOSTS.flatMap(({ files }) => files.map((file) => file.split('/')))
      .filter(([start]) => start === mark)
      .flatMap(([, ...steps]) => (root ? matching(root, steps) : [])),
  );
  return [...new Set(paths)];
}

/** What the page shows of a config. None of its secrets is in it. */
export function listConfig(source: ConfigSource): ConfigListing {
  const host = 'path' in source ? hostOfFile(source.path)?.name : undefined;
  try {
    const config = new Config(source);
    const servers = config.entries.map(({ name, entry }) => {
      const inputs = inputsOf(entry);
      const standIns = Object.fromEntries(inputs.map((id) => [id, 'input']));
      const outcome = attempt(() => config.server(name, standIns).notes);
      // An input may be the URL itself, which its stand-in is not.
      const fault =
        outcome instanceof InputError && inputs.length === 0 ? outcome.message : undefined;
      return {
        name,
        inputs,
        fault,
        notes: outcome instanceof InputError ? [] : outcome,
        ...previewOf(entry),
      };
    });
    return { source, host, servers };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { source, host, servers: [], fault: error.message };
  }
}

/** The hosts' servers, to find their secrets in. Of one that cannot be filled in, it is what stands written. */
export function configuredSpecs(): ServerSpec[] {
  return hostConfigPaths().flatMap((path) => {
    const config = attempt(() => new Config({ path }));
    if (config instanceof InputError) return [];
    return config.entries.map(({ name, entry }) => {
      const spec = attempt(() => config.server(name).spec);
      return spec instanceof InputError ? asWritten(entry) : spec;
    });
  });
}

function asWritten(entry: Json): ServerSpec {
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
    headers: { ...strings('headers'), ...strings('http_headers') },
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

function matching(folder: string, [step, ...rest]: string[]): string[] {
  if (!existsSync(folder)) return [];
  if (step === undefined) return [folder];
  const names = step.endsWith('*')
    ? readdirSync(folder).filter((name) => name.startsWith(step.slice(0, -1)))
    : [step];
  return names.flatMap((name) => matching(join(folder, name), rest));
}
