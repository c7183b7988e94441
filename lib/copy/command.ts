import type { ServerSpec } from '@/lib/target/spec';
import { targetWords } from '@/lib/target/target';
import { versionNote } from './powershell';
import { httpConfig, stdioConfig } from './transport-config';
import { requestWords } from './request-words';
import type { Shell } from './shell';
import { variablesNote, type TransportConfig, type Snippet, type Value } from './snippet';

/** An argument, or the parts that make one. */
type Argument = Value | Value[];

/** The request as an `mcp-inspect` command that runs from any folder. Undefined if there is none. */
export function asCommand(snippet: Snippet, shell: Shell): string | undefined {
  const { spec, method } = snippet;
  if (spec.servesAt || method === 'initialize' || method.startsWith('notifications/'))
    return undefined;
  const config = configAsNamed(snippet);
  const { words, json } = requestWords(snippet, shell);
  const [command = '', ...operands] = words;
  const pipe = json && shell.pipeFrom?.(json);
  const { target, child } = targetOf(spec, config);
  const args = [
    command,
    ...target,
    ...operands,
    ...(json === undefined ? [] : [pipe ? '-' : json]),
    ...optionsOf(spec, config),
    ...child,
  ];
  const line = [
    ...(pipe ? [pipe] : []),
    'npx mcp-inspect',
    ...args.map((argument) => shell.word(...[argument].flat())),
  ];
  const notes = [...variablesNote(config, '#'), ...versionNote(args.flat(), shell)];
  return [...notes, line.join(' '), ''].join('\n');
}

/** Uses the target as the user typed it, and not the runtime command that was detected for it. */
function configAsNamed({ spec, config }: Snippet): TransportConfig {
  const { target, headers = {} } = spec;
  const [first = '', ...args] = targetWords(target);
  if (config.transport !== 'stdio')
    return httpConfig(
      { transport: 'http', url: first, headers },
      { ...spec, caFile: config.caFile },
    );
  const command = target.kind === 'file' ? absolutePath(first, config.cwd) : first;
  return stdioConfig({ command, args, cwd: target.kind === 'demo' ? '' : config.cwd }, spec);
}

function absolutePath(path: string, folder: string): string {
  if (/^(?:[a-z]:|[\\/~])/i.test(path)) return path;
  const separator = folder.startsWith('/') ? '/' : '\\';
  return folder.replace(/[\\/]$/, '') + separator + path.replace(/^\.[\\/]/, '');
}

function targetOf(
  { target }: ServerSpec,
  config: TransportConfig,
): { target: Value[]; child: Value[] } {
  if (config.transport !== 'stdio') return { target: [config.url], child: [] };
  const words = [config.command, ...config.args];
  return target.kind !== 'command' && words.length === 1
    ? { target: words, child: [] }
    : { target: [], child: ['--', ...words] };
}

function optionsOf(spec: ServerSpec, config: TransportConfig): Argument[] {
  const { cleanEnv, stderrEncoding, transport, protocol } = spec;
  const option = (flag: string, value: string | undefined): string[] =>
    value ? [flag, value] : [];
  const pairs = (flag: string, all: [string, Value][], separator: string): Argument[] =>
    all.flatMap(([name, value]) => [
      flag,
      typeof value === 'string' ? name + separator + value : [name + separator, value],
    ]);
  const ofKind =
    config.transport === 'stdio'
      ? [
          ...pairs('-e', config.env, '='),
          ...option('--cwd', config.cwd),
          ...(cleanEnv ? ['--clean-env'] : []),
          ...option('--stderr-encoding', stderrEncoding),
        ]
      : [
          ...pairs('--header', config.headers, ': '),
          ...option('--ca-file', config.caFile),
          ...(config.insecure ? ['--insecure'] : []),
          ...option('--transport', transport),
        ];
  return [...ofKind, ...option('--protocol', protocol === 'auto' ? undefined : protocol)];
}
