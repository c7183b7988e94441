import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { flatEntry, URL_KEYS, withoutUndefined } from '@/lib/config/shape';
import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { parseHeader, parseVariable } from '@/lib/target/pairs';
import { didYouMean } from '@/lib/text/near-match';
import { isWebAddress } from '@/lib/text/web-address';
import { Config } from '@/proxy/configs/config-file';
import { expandHome } from '@/proxy/io/paths';
import type { OfficialFlags } from './arguments';
import { redactedEntry } from './redacted-entry';
import { settingsOf, withoutSettings } from './server-settings';
import { requireFlag } from './work';

/** The result of servers/list or servers/show. No server is started, and no variable is expanded. */
export function describeServers(target: string[], flags: OfficialFlags): Json {
  const entries = entriesFrom(target, flags);
  if (flags.method === 'servers/list') {
    const servers = [...entries].map(([name, entry]) => summaryOf(name, redactedEntry(entry)));
    return { servers: servers.sort((a, b) => a.name.localeCompare(b.name)) };
  }
  const name = requireFlag(flags.server?.trim(), '--server');
  const written = entries.get(name);
  if (!written) {
    const names = [...entries.keys()];
    const known = names.length > 0 ? `Pick one of ${names.join(', ')}.` : 'Name a --config.';
    throw new InputError(`There is no server "${name}".${didYouMean(name, names)} ${known}`);
  }
  const { process, settings } = overridesIn(flags, written);
  const entry = redactedEntry({ ...written, ...process });
  return withoutUndefined({
    ...summaryOf(name, entry),
    config: withoutSettings(entry),
    settings: settingsOf(redactedEntry({ ...written, ...settings })),
  });
}

function entriesFrom(target: string[], flags: OfficialFlags): Map<string, JsonObject> {
  const words = target.length === 0 && flags.serverUrl ? [flags.serverUrl] : target;
  const named = flags.config ?? flags.catalog;
  const [first, ...args] = words;
  if (first !== undefined && named !== undefined)
    throw new InputError(`${first} and ${named} each name servers. Give one, not both.`);
  if (first !== undefined) return new Map([['default', entryOfTarget(first, args, flags)]]);

  const path = expandHome(named ?? defaultCatalog());
  if (flags.config === undefined && !existsSync(path)) return new Map();
  const { entries, host } = new Config({ path });
  return new Map(
    entries.map(({ name, entry }) => {
      const written = objectAt(entry) ?? {};
      return [name, withType(inOrderOf(written, flatEntry(written, host)))];
    }),
  );
}

function defaultCatalog(): string {
  const named = process.env.MCP_CATALOG_PATH ?? '';
  return named === '' ? join(homedir(), '.mcp-inspector', 'mcp.json') : named;
}

function entryOfTarget(first: string, args: string[], { transport }: OfficialFlags): JsonObject {
  if (!isWebAddress(first))
    return { type: 'stdio', command: first, ...(args.length > 0 && { args }) };
  const isSse = transport ? transport === 'sse' : URL.parse(first)?.pathname.endsWith('/sse');
  return { type: isSse ? 'sse' : 'streamable-http', url: first };
}

function inOrderOf(written: JsonObject, flat: JsonObject): JsonObject {
  const keys = Object.keys({ ...written, ...flat }).filter((key) => Object.hasOwn(flat, key));
  return Object.fromEntries(keys.map((key) => [key, flat[key] ?? null]));
}

function withType(entry: JsonObject): JsonObject {
  if (urlOf(entry) === undefined) return { ...entry, type: 'stdio' };
  return { ...entry, type: entry.type === 'sse' ? 'sse' : 'streamable-http' };
}

/** An entry with both a command and a URL is started, as when connecting. */
function urlOf(entry: JsonObject): string | undefined {
  return entry.command ? undefined : URL_KEYS.map((key) => stringAt(entry, key)).find(Boolean);
}

function summaryOf(name: string, entry: JsonObject): { name: string; type: Json; detail: string } {
  const words = [entry.command ?? entry.file ?? [], arrayAt(entry, 'args') ?? []].flat();
  const command = words.map((word) => stringAt(word) ?? stringifyJson(word)).join(' ');
  return { name, type: entry.type ?? null, detail: urlOf(entry) ?? command };
}

/** The official Inspector shows `-e` and `--cwd` only in `config`, and the others in `settings`. */
function overridesIn(
  { e, cwd, header, protocolEra }: OfficialFlags,
  entry: JsonObject,
): { process: JsonObject; settings: JsonObject } {
  const env = e && { ...objectAt(entry, 'env'), ...Object.fromEntries(e.map(parseVariable)) };
  const headers = header && Object.fromEntries(header.map(parseHeader));
  return {
    process: entry.type === 'stdio' ? withoutUndefined({ env, cwd }) : {},
    settings: withoutUndefined({ headers, protocolEra }),
  };
}
