import { stringifyJson } from '@/lib/json/text';
import { isObject, jsonEqual, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { itemAskedFor } from '@/lib/protocol/lists';
import { AssignedArguments, parseAssignment } from '@/lib/schema/assignments';
import type { ServerSpec } from '@/lib/target/spec';
import { targetWords } from '@/lib/target/target';
import { httpReach, processReach } from './reach';
import { quotedWord, shellWord } from './shell';
import { variablesNote, type Reach, type Snippet, type Value } from './snippet';

const COMMANDS = { tools: 'call', resources: 'read', prompts: 'prompt', templates: 'read' };
const TEXT_ARGUMENTS = { type: 'object', additionalProperties: { type: 'string' } };

/** Our own command line, for a POSIX shell. Undefined for what it cannot send, or cannot reach. */
export function asCommand(snippet: Snippet): string | undefined {
  const { spec, method } = snippet;
  if (spec.servesAt || method === 'initialize' || method.startsWith('notifications/'))
    return undefined;
  const reach = reachAsNamed(spec);
  const [command = '', ...operands] = requestWords(snippet).map(shellWord);
  const { target, child } = targetOf(spec, reach);
  const line = [
    'npx mcp-inspect',
    command,
    ...target,
    ...operands,
    ...optionsOf(spec, reach),
    ...child,
  ];
  return [...variablesNote(reach, '#'), line.join(' '), ''].join('\n');
}

/** With the user's own words for the server, and not the runtime that was found for it. */
function reachAsNamed(spec: ServerSpec): Reach {
  const [first = '', ...args] = targetWords(spec.target);
  return spec.target.kind === 'url'
    ? httpReach({ transport: 'http', url: first, headers: spec.headers ?? {} }, spec)
    : processReach({ command: asSeenFromAnywhere(first, spec), args, cwd: spec.cwd ?? '' }, spec);
}

/** A saved server's file starts at its directory, but one on a command line starts at the shell's. */
function asSeenFromAnywhere(path: string, { target, cwd }: ServerSpec): string {
  return target.kind === 'file' && cwd && !/^(?:[a-z]:|[\\/~])/i.test(path)
    ? `${cwd}/${path}`
    : path;
}

function targetOf({ target }: ServerSpec, reach: Reach): { target: string[]; child: string[] } {
  if (reach.transport !== 'stdio') return { target: [shellWord(reach.url)], child: [] };
  const words = [reach.command, ...reach.args].map(shellWord);
  return target.kind !== 'command' && words.length === 1
    ? { target: words, child: [] }
    : { target: [], child: ['--', ...words] };
}

function optionsOf({ cleanEnv, transport, protocol }: ServerSpec, reach: Reach): string[] {
  const option = (flag: string, value: string | undefined): string[] =>
    value ? [flag, shellWord(value)] : [];
  const pairs = (flag: string, all: [string, Value][], separator: string): string[] =>
    all.flatMap(([name, value]) => [
      flag,
      typeof value === 'string'
        ? shellWord(name + separator + value)
        : shellWord(name + separator) + quotedWord(value),
    ]);
  const ofKind =
    reach.transport === 'stdio'
      ? [
          ...pairs('-e', reach.env, '='),
          ...option('--cwd', reach.cwd),
          ...(cleanEnv ? ['--clean-env'] : []),
        ]
      : [
          ...pairs('--header', reach.headers, ': '),
          ...option('--ca-file', reach.caFile),
          ...(reach.insecure ? ['--insecure'] : []),
          ...option('--transport', transport),
        ];
  return [...ofKind, ...option('--protocol', protocol === 'auto' ? undefined : protocol)];
}

function requestWords({ method, params, inputSchema }: Snippet): string[] {
  const item = itemAskedFor(method, params);
  const args = params.arguments ?? {};
  const known = item?.kind === 'resources' ? ['uri'] : ['name', 'arguments'];
  const isPlain =
    item &&
    !item.address.startsWith('-') &&
    Object.keys(params).every((key) => known.includes(key));
  if (!isPlain || !isObject(args) || (item.kind === 'tools' && inputSchema === undefined))
    return ['send', method, ...(Object.keys(params).length > 0 ? [stringifyJson(params)] : [])];
  return [COMMANDS[item.kind], item.address, ...argumentWords(args, inputSchema ?? TEXT_ARGUMENTS)];
}

/** As `key=value` if that reads back as the same arguments, and else as JSON. */
function argumentWords(args: JsonObject, schema: Json): string[] {
  const words = Object.entries(args).map(
    ([key, value]) => `${key}=${stringAt(value) ?? stringifyJson(value)}`,
  );
  const isExact =
    words.every((word) => !/^-|\p{Cc}/u.test(word)) && jsonEqual(readBack(words, schema), args);
  return isExact ? words : ['--args', stringifyJson(args)];
}

function readBack(words: string[], schema: Json): JsonObject | undefined {
  const assigned = new AssignedArguments(schema);
  try {
    for (const word of words) assigned.assign(parseAssignment(word));
    return assigned.value;
  } catch {
    return undefined;
  }
}
