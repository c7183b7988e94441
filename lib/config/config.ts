import { parse as parseToml, TomlError } from 'smol-toml';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { JsoncDocument } from '@/lib/json/jsonc';
import {
  arrayAt,
  isDeeperThan,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonPath,
} from '@/lib/json/value';
import { MAX_JSON_DEPTH } from '@/lib/limits';
import type { Host } from './host';
import { hostOfRootKey } from './hosts';
import { isEntry } from './shape';

const ROOTS = [
  ['mcpServers'],
  ['servers'],
  ['mcp', 'servers'],
  ['mcp.servers'],
  ['mcp_servers'],
  ['context_servers'],
];

/** One server of a config, not yet checked. */
export interface ConfigEntry {
  name: string;
  /** `file:line`, for messages. */
  place: string;
  /** The path of the object that contains the entry. Empty in a fragment with no root key. */
  root: string[];
  entry: Json;
}

export interface ReadConfig {
  entries: ConfigEntry[];
  /** VS Code's declarations of `${input:…}`. */
  inputs: Json[];
  /** The host that the root key identifies, if any. */
  host: Host | undefined;
}

interface Parsed {
  value: Json | undefined;
  placeOf: (path: JsonPath) => string;
}

/** Reads a config or a fragment of one. `project` selects among per-project entries. */
export function readConfig(given: string, source: string, project: string): ReadConfig {
  // Text copied from a README often includes its Markdown fence.
  const text = given.replace(/^```\w*/gm, '');
  if (/^\s*\{"format":"mcp-inspect-trace"/.test(text))
    throw new InputError(msg`${source} is a trace. Rename it to end in .jsonl.`);
  const parsed = isToml(text, source) ? fromToml(text, source) : fromJson(text, source);
  const entries = entriesIn(parsed, project);
  return {
    entries,
    inputs: arrayAt(parsed.value, 'inputs') ?? arrayAt(parsed.value, 'mcp', 'inputs') ?? [],
    host: hostOfRootKey(entries[0]?.root.join('.') ?? ''),
  };
}

function entriesIn({ value, placeOf }: Parsed, project: string): ConfigEntry[] {
  const entriesAt = (root: string[]): ConfigEntry[] =>
    Object.entries(objectAt(value, ...root) ?? {}).map(([name, entry]) => ({
      name,
      root,
      entry,
      place: placeOf([...root, name]),
    }));

  const ofProject = [project, project.replaceAll('\\', '/')].map((folder) => [
    'projects',
    folder,
    'mcpServers',
  ]);
  // opencode has its servers under `mcp`, where other hosts have settings.
  const underMcp = entriesAt(['mcp']).filter(({ entry }) => isObject(entry));
  const rooted = [
    ...(underMcp.some(({ entry }) => isEntry(entry)) ? underMcp : []),
    ...[...ROOTS, ...ofProject].flatMap(entriesAt),
  ];
  // A project's entry overrides a user-level entry of the same name.
  if (rooted.length > 0) return [...new Map(rooted.map((one) => [one.name, one])).values()];
  if (isObject(value) && isEntry(value))
    return [
      { name: stringAt(value, 'name') ?? 'server', root: [], entry: value, place: placeOf([]) },
    ];
  const rootless = entriesAt([]);
  return rootless.some(({ entry }) => isEntry(entry)) ? rootless : [];
}

function isToml(text: string, source: string): boolean {
  return /\.toml$/i.test(source) || /^[^\S\r\n]*\[mcp_servers\b/m.test(text);
}

function fromJson(text: string, source: string): Parsed {
  // Text copied out of a config often lacks its outer braces.
  const whole = /^\s*"/.test(text) ? `{${text}\n}` : text;
  const document = new JsoncDocument(whole, source, 'last wins');
  return { value: document.value, placeOf: (path) => `${source}:${document.lineOf(path)}` };
}

function fromToml(text: string, source: string): Parsed {
  const headers = text.split('\n').map((line) => line.replace(/#.*|[\s"']/g, ''));
  const placeOf = (path: JsonPath): string => {
    const line = headers.indexOf(`[${path.join('.').replace(/\s/g, '')}]`) + 1;
    return line > 0 ? `${source}:${line}` : source;
  };
  try {
    const value = parseToml(text) as Json;
    if (!isDeeperThan(value, MAX_JSON_DEPTH)) return { value, placeOf };
    throw new InputError(
      msg`${source}: The TOML is nested deeper than the limit of ${MAX_JSON_DEPTH} levels.`,
    );
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    // The lines after the first quote the file, which may hold a secret.
    throw new InputError(
      `${source}:${error.line}:${error.column}: ${error.message.split('\n')[0] ?? ''}.`,
    );
  }
}
