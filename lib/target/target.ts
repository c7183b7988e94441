import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { maskArguments } from '@/lib/masking/redact';
import type { TransportKind } from '@/lib/protocol/transport';
import { joinCommandLine } from './command-line';
import type { ServerSpec, Target } from './spec';

const SERVER_FILE = /^(.+\.[mc]?[jt]s)$|^(.+\.py)(?::[\p{L}_][\p{L}\d_]*)?$/iu;
const HAS_SCHEME = /^[a-z][a-z\d+.-]+:\/\//i;
const BARE_ADDRESS =
  /^(?:(?:localhost|[\d.]{7,15}|\[[\da-f:]+\])(?::\d+)?|[\w.-]{2,}:\d+)(?:[/?]|$)/i;

/** Parses the words of a command line or of the connect form as a URL, a file or a command. */
export function parseTarget(first: string, args: string[]): Target {
  if (isAddress(first)) {
    if (args.length > 0) {
      throw new InputError(
        msg`A URL takes no arguments, but "${args.join(' ')}" follows it. Remove that, or write a space in the URL as %20.`,
      );
    }
    return { kind: 'url', url: parseUrl(first) };
  }
  const path = serverFileIn(first);
  if (path) return { kind: 'file', path, object: first.slice(path.length + 1) || undefined, args };
  const stored = dataFileKindOf(first);
  if (stored) {
    throw new InputError(
      stored === 'trace'
        ? msg`${first} is a trace, and a server is needed here. To serve its answers, use: mcp-inspect mock.`
        : msg`${first} is a config, and a server is needed here. Paste its text, or give its path on the command line.`,
    );
  }
  if (first === '')
    throw new InputError(msg`The target is empty. Give the server's file, command or URL.`);
  return { kind: 'command', command: first, args };
}

/** Tells from its extension whether a word names a config file or a trace file. */
export function dataFileKindOf(word: string): 'config' | 'trace' | undefined {
  if (isAddress(word)) return undefined;
  if (/\.jsonl$/i.test(word)) return 'trace';
  return /\.(?:jsonc?|toml)$/i.test(word) ? 'config' : undefined;
}

/** The path in a word that names a server file: `server.py` for `server.py:app`. */
export function serverFileIn(word: string): string | undefined {
  const [, script, python] = (isAddress(word) ? undefined : SERVER_FILE.exec(word)) ?? [];
  return script ?? python;
}

/** Whether a word names a server by itself. A resource's URI, such as `file:///a.py`, does not. */
export function isFileOrUrl(word: string): boolean {
  if (HAS_SCHEME.test(word)) return /^https?:/i.test(word);
  return isAddress(word) || (serverFileIn(word) ?? dataFileKindOf(word)) !== undefined;
}

function isAddress(word: string): boolean {
  return HAS_SCHEME.test(word) || BARE_ADDRESS.test(word);
}

function parseUrl(typed: string): string {
  const text = HAS_SCHEME.test(typed) ? typed : `http://${typed}`;
  if (!/^https?:/i.test(text)) {
    throw new InputError(
      msg`${typed} is not an HTTP address. MCP servers are reached at http:// or https:// URLs.`,
    );
  }
  try {
    return new URL(text).href;
  } catch {
    throw new InputError(
      msg`${typed} is not a valid URL. It should look like http://localhost:8000/mcp.`,
    );
  }
}

/** The words that `parseTarget` would take for this target. */
export function targetWords(target: Target): string[] {
  switch (target.kind) {
    case 'demo':
      return ['--demo'];
    case 'url':
      return [target.url];
    case 'file':
      return [target.object ? `${target.path}:${target.object}` : target.path, ...target.args];
    case 'command':
      return [target.command, ...target.args];
  }
}

/** The target in one line, with credentials masked. */
export function describeTarget(target: Target): string {
  return target.kind === 'demo' ? 'demo' : joinCommandLine(maskArguments(targetWords(target)));
}

/** The server's URL, if the protocol goes over HTTP. */
export function addressOf({ target, servesAt }: ServerSpec): string | undefined {
  return target.kind === 'url' ? target.url : servesAt;
}

/** Without a handshake the transport cannot be detected, so a known HTTP+SSE is set explicitly. */
export function withHandshake(
  spec: ServerSpec,
  sendsHandshake: boolean,
  known?: TransportKind,
): ServerSpec {
  if (sendsHandshake) return { ...spec, handshake: undefined };
  return { ...spec, handshake: false, transport: known === 'sse' ? known : spec.transport };
}

/** The user's own Authorization header takes the place of a sign-in. */
export function hasOwnCredential({ headers = {} }: Pick<ServerSpec, 'headers'>): boolean {
  return Object.keys(headers).some((name) => name.toLowerCase() === 'authorization');
}

export function isSameTarget(a: Target, b: Target): boolean {
  return JSON.stringify(targetWords(a)) === JSON.stringify(targetWords(b));
}
