import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';
import type { ConnectionState } from '@/lib/bridge/state';
import { wantedEntryName } from '@/lib/config/entry-name';
import type { Host } from '@/lib/config/host';
import { shellInFolder } from '@/lib/config/in-folder';
import { TAP_PORT } from '@/lib/config/tap-ports';
import { writeEntry, type WrittenEntry } from '@/lib/config/write-entry';
import { withChoices } from '@/lib/copy/left-out';
import { shellWord } from '@/lib/copy/shell';
import type { HttpConfig, StdioConfig, TransportConfig, Value } from '@/lib/copy/snippet';
import { msg } from '@/lib/i18n/text';
import { SOURCE_FILE } from '@/lib/target/source-file';
import type { ServerSpec } from '@/lib/target/spec';
import { addressOf, hasOwnCredential } from '@/lib/target/target';
import { packageFile } from '@/proxy/package-info';
import { stateFolder } from '@/proxy/store/state-folder';
import { folderNeed } from '@/proxy/working-folder/folder-need';

const WINDOWS = process.platform === 'win32';

/** Matches the words before `--` in an entry that we have wrapped in a tap. */
const OUR_TAP =
  /(?:mcp-inspect\S*|cli\.js) tap(?: --stderr-encoding \S+)?(?: --reload(?: --watch .+)?)?$/;

const USES_LAUNCHER = msg`A host cannot run this file as a script, so the entry uses the launcher of mcp-inspect. To do without it, give the file a main block, and follow any needs-launcher hint under Problems.`;

interface Server {
  transportConfig: TransportConfig;
  state: Pick<ConnectionState, 'spec' | 'handshake' | 'authorization'>;
}

interface Choices {
  isTapped: boolean;
  /** Only for a tapped process. */
  reloads?: boolean;
  keepsFolder?: boolean;
  leftOut?: Record<string, boolean>;
}

/** The transport settings adapted for a host, with notes on what was changed. */
type Adapted = { config: TransportConfig } & Omit<WrittenEntry, 'text'>;

/** A connected server as an entry for a host, which has neither our PATH nor our working folder. */
export function hostEntry(host: Host, server: Server, choices: Choices): WrittenEntry {
  const { transportConfig, state } = server;
  const { config, values } = withChoices(transportConfig, choices.leftOut);
  const { spec, handshake } = state;
  const name = wantedEntryName(spec, handshake?.serverName);
  const adapted =
    config.transport === 'stdio'
      ? forProcess(host, config, spec, choices)
      : forUrl(host, config, state, choices);
  const { text, notes } = writeEntry(host, name, adapted.config, spec);
  return {
    text,
    notes: text === undefined ? notes : [...adapted.notes, ...notes],
    keepsFolder: adapted.keepsFolder,
    canReload: config.transport === 'stdio',
    values,
  };
}

function forProcess(host: Host, given: StdioConfig, spec: ServerSpec, choices: Choices): Adapted {
  const plain = withAbsolutePaths(withoutTap(given));
  const { cwd: folder, env } = plain;
  const need = host.takesCwd
    ? undefined
    : folderNeed({ words: wordsOf(plain), folder, variables: env.map(([name]) => name) });
  const keepsFolder = host.takesCwd ? undefined : (choices.keepsFolder ?? need !== undefined);
  const placed = keepsFolder ? inFolder(plain, need?.folder ?? folder) : plain;
  const reload = choices.isTapped && choices.reloads ? reloadFlags(plain, spec) : undefined;
  const config = choices.isTapped ? behindTap(placed, spec, reload?.flags) : placed;
  const notes = [
    plain.args.includes(packageFile('dist/serve_object.py')) && USES_LAUNCHER,
    reload?.note,
    reload &&
      host.listsAgain === false &&
      msg`After a save, ${host.name} runs the new code but keeps its old list of tools. To give it a new or changed definition, restart the server there.`,
    need?.evidence,
    keepsFolder === true &&
      msg`${host.name} takes no "cwd", so a shell changes to the folder first.`,
    keepsFolder === false &&
      msg`${host.name} picks the folder to start in. The inspector started the server in ${folder}.`,
    WINDOWS && wordsOf(config).some((word) => word.includes(' ')) && host.windowsSpacesNote,
  ];
  return { config, keepsFolder, notes: notes.flatMap((note) => note || []) };
}

function forUrl(
  host: Host,
  config: HttpConfig,
  state: Server['state'],
  { isTapped }: Choices,
): Adapted {
  if (isTapped) {
    const address = typeof config.url === 'string' ? config.url : addressOf(state.spec);
    const url = `http://localhost:${TAP_PORT}${address ? new URL(address).pathname : '/'}`;
    return {
      config: { ...config, url },
      notes: [msg`Keep this running meanwhile: ${tapCommand(config)}`],
    };
  }
  if (!state.authorization.token || hasOwnCredential(state.spec)) return { config, notes: [] };
  const headers = config.headers.filter(([name]) => name !== 'Authorization');
  return {
    config: { ...config, headers },
    notes: [msg`The server uses OAuth, so sign in to it in ${host.name}.`],
  };
}

function wordsOf({ command, args }: StdioConfig): string[] {
  return [command, ...args.filter((word) => typeof word === 'string')];
}

function inFolder(config: StdioConfig, folder: string): StdioConfig {
  const [command, ...before] = shellInFolder(folder, WINDOWS);
  return { ...config, command, args: [...before, config.command, ...config.args] };
}

/** Only a word with a dot or slash can be a path: uv's `run` may also be a folder's name. */
function withAbsolutePaths({ command, args, cwd, ...rest }: StdioConfig): StdioConfig {
  const asFile = (word: Value): Value =>
    typeof word === 'string' && /[./\\]/.test(word) && existsSync(resolve(cwd, word))
      ? resolve(cwd, word)
      : word;
  const program = /[/\\]/.test(command)
    ? resolve(cwd, command)
    : which.sync(command, { nothrow: true });
  return { ...rest, cwd, command: program ?? command, args: args.map(asFile) };
}

/** The server may have come from an entry that is tapped already. */
function withoutTap(config: StdioConfig): StdioConfig {
  const words = [config.command, ...config.args];
  const separator = words.indexOf('--');
  const [command, ...args] = words.slice(separator + 1);
  const before = words.slice(0, Math.max(separator, 0)).filter((word) => typeof word === 'string');
  const isTapped = OUR_TAP.test(before.join(' '));
  return isTapped && typeof command === 'string' ? { ...config, command, args } : config;
}

/** The tap starts in the same folder as the plain entry, so that it hides no working-folder fault. */
function behindTap(
  { command, args, cwd, env }: StdioConfig,
  { stderrEncoding }: ServerSpec,
  further: string[] = [],
): StdioConfig {
  const flags = stderrEncoding ? ['--stderr-encoding', stderrEncoding] : [];
  return {
    transport: 'stdio',
    command: process.execPath,
    args: [packageFile('dist/cli.js'), 'tap', ...flags, ...further, '--', command, ...args],
    cwd,
    // The tap must write its traces to the state folder that this inspector reads.
    env: process.env.MCP_INSPECT_HOME ? [...env, ['MCP_INSPECT_HOME', stateFolder()]] : env,
  };
}

/** The globs are absolute, because the host may start the tap in any folder. */
function reloadFlags(
  config: StdioConfig,
  { watch }: ServerSpec,
): { flags: string[]; note?: string } {
  const globs = watch ? watch.map((glob) => resolve(config.cwd, glob)) : [];
  if (
    globs.length > 0 ||
    wordsOf(config).some((word) => SOURCE_FILE.test(word.replace(/:\w+$/, '')))
  )
    return { flags: ['--reload', ...globs.flatMap((glob) => ['--watch', glob])] };
  return {
    flags: ['--reload', '--watch', '<SOURCE_FILES>'],
    note: msg`The command names no source file. Replace <SOURCE_FILES> with the absolute path of the files to watch, which may be a glob.`,
  };
}

function tapCommand({ url, caFile, insecure }: HttpConfig): string {
  const trust = [...(caFile ? ['--ca-file', caFile] : []), ...(insecure ? ['--insecure'] : [])];
  return ['npx', 'mcp-inspect', 'tap', url, ...trust].map(shellWord).join(' ');
}
