import type { ServerSpec } from '@/lib/target/spec';
import { targetWords } from '@/lib/target/target';
import { versionNote } from './powershell';
import { httpReach, processReach } from './reach';
import { requestWords } from './request-words';
import type { Shell } from './shell';
import { variablesNote, type Reach, type Snippet, type Value } from './snippet';

/** An argument, or the parts that make one. */
type Argument = Value | Value[];

/** The request as an `mcp-inspect` command that runs from any folder. Undefined if there is none. */
export function asCommand(snippet: Snippet, shell: Shell): string | undefined {
  const { spec, method } = snippet;
  if (spec.servesAt || method === 'initialize' || method.startsWith('notifications/'))
    return undefined;
  const reach = reachAsNamed(snippet);
  const { words, json } = requestWords(snippet, shell);
  const [command = '', ...operands] = words;
  const pipe = json && shell.pipeFrom?.(json);
  const { target, child } = targetOf(spec, reach);
  const args = [
    command,
    ...target,
    ...operands,
    ...(json === undefined ? [] : [pipe ? '-' : json]),
    ...optionsOf(spec, reach),
    ...child,
  ];
  const line = [
    ...(pipe ? [pipe] : []),
    'npx mcp-inspect',
    ...args.map((argument) => shell.word(...[argument].flat())),
  ];
  const notes = [...variablesNote(reach, '#'), ...versionNote(args.flat(), shell)];
  return [...notes, line.join(' '), ''].join('\n');
}

/** Uses the target as the user typed it, and not the runtime command that was detected for it. */
function reachAsNamed({ spec, reach }: Snippet): Reach {
  const { target, headers = {} } = spec;
  const [first = '', ...args] = targetWords(target);
  if (reach.transport !== 'stdio')
    return httpReach({ transport: 'http', url: first, headers }, { ...spec, caFile: reach.caFile });
  const command = target.kind === 'file' ? absolutePath(first, reach.cwd) : first;
  return processReach({ command, args, cwd: target.kind === 'demo' ? '' : reach.cwd }, spec);
}

function absolutePath(path: string, folder: string): string {
  if (/^(?:[a-z]:|[\\/~])/i.test(path)) return path;
  const separator = folder.startsWith('/') ? '/' : '\\';
  return folder.replace(/[\\/]$/, '') + separator + path.replace(/^\.[\\/]/, '');
}

function targetOf({ target }: ServerSpec, reach: Reach): { target: Value[]; child: Value[] } {
  if (reach.transport !== 'stdio') return { target: [reach.url], child: [] };
  const words = [reach.command, ...reach.args];
  return target.kind !== 'command' && words.length === 1
    ? { target: words, child: [] }
    : { target: [], child: ['--', ...words] };
}

function optionsOf(spec: ServerSpec, reach: Reach): Argument[] {
  const { cleanEnv, stderrEncoding, transport, protocol } = spec;
  const option = (flag: string, value: string | undefined): string[] =>
    value ? [flag, value] : [];
  const pairs = (flag: string, all: [string, Value][], separator: string): Argument[] =>
    all.flatMap(([name, value]) => [
      flag,
      typeof value === 'string' ? name + separator + value : [name + separator, value],
    ]);
  const ofKind =
    reach.transport === 'stdio'
      ? [
          ...pairs('-e', reach.env, '='),
          ...option('--cwd', reach.cwd),
          ...(cleanEnv ? ['--clean-env'] : []),
          ...option('--stderr-encoding', stderrEncoding),
        ]
      : [
          ...pairs('--header', reach.headers, ': '),
          ...option('--ca-file', reach.caFile),
          ...(reach.insecure ? ['--insecure'] : []),
          ...option('--transport', transport),
        ];
  return [...ofKind, ...option('--protocol', protocol === 'auto' ? undefined : protocol)];
}
