import { resolve } from 'node:path';
import { Command } from 'commander';
import which from 'which';
import { ChoiceNeededError, InputError } from '@/lib/errors';
import { localize, msg } from '@/lib/i18n/text';
import type { ModelChoice } from '@/lib/model/choice';
import { isLoopbackHost } from '@/lib/target/loopback';
import type { ServerSpec } from '@/lib/target/spec';
import { parseTarget, dataFileKindOf } from '@/lib/target/target';
import { didYouMean } from '@/lib/text/near-match';
import { fullPath } from '@/proxy/io/paths';
import type { ModelFlags } from '@/proxy/model/named-models';
import { PRODUCT } from '@/proxy/package-info';
import { COMMANDS } from './commands';
import { defineHelp, withGeneralOptions } from './help';
import { withModelOptions } from './model-options';
import { withLocalizedErrors } from './parse-errors';
import { savedTarget, specOfSaved, type SavedTarget } from './saved-target';
import { QUOTE_THE_SEPARATOR } from './separator-advice';
import { addServerOptions, portNumber, type ServerFlags } from './server-options';
import { specFrom } from './server-spec';
import { tell } from './terminal';

interface PageFlags {
  port?: number;
  host?: string;
  sandboxPort?: number;
  open: boolean;
  handshake: boolean;
  token: boolean;
  checks?: string;
  evals?: string;
  watch?: string[] | false;
}

export interface UiArguments extends Omit<PageFlags, 'handshake' | 'watch'> {
  spec?: ServerSpec;
  /** The saved server that `spec` comes from. */
  savedName?: string;
  /** The file to record to. */
  trace?: string;
  /** A trace to open, in place of a server. */
  recording?: string;
  /** A config for which the page must ask the user to choose a server or fill in inputs. */
  config?: string;
  models?: ModelChoice[];
}

const EXAMPLES = [
  '--demo',
  'server.ts',
  'server.py -e API_KEY=abc',
  'http://localhost:8000/mcp --header "Authorization: Bearer abc"',
  'server.py --model ollama/qwen3',
  '-- uv run main.py --verbose',
  'call server.ts add a=1 b=2',
  'check server.py',
];

export function createProgram(): Command {
  const program = new Command(PRODUCT.name)
    .description(msg`Inspect and debug a Model Context Protocol server in the browser.`)
    .usage(msg`[options] [file | URL | saved name | config | trace | -- command...]`)
    .optionsGroup(msg`Page options:`)
    .option(
      '--port <number>',
      msg`port of the page; 0 picks a free one (default: 6274, or the next free)`,
      portNumber,
    )
    .option('--host <address>', msg`listen on this address, not only on loopback`)
    .option(
      '--sandbox-port <number>',
      msg`port of apps' views (default: 100 above the page's, if free)`,
      portNumber,
    )
    .option(
      '--watch <glob>',
      msg`restart when these files change, for any command (repeatable)`,
      (glob: string, earlier?: string[] | false) => [...(earlier || []), glob],
    )
    .option('--no-watch', msg`do not restart when the server's source files change`)
    .option('--no-handshake', msg`send nothing, and leave initialize to you in the Console`)
    .option('--checks <file>', msg`keep checks in this file (default: mcp-inspect.checks.json)`)
    .option('--evals <file>', msg`keep evals in this file (default: mcp-inspect.evals.json)`)
    .option('--no-open', msg`do not open a browser`)
    .option('--no-token', msg`do not require a token; for CI, on loopback only`)
    .allowExcessArguments()
    .passThroughOptions()
    .exitOverride();
  defineHelp(program, {
    examples: EXAMPLES,
    commands: [
      ...Array.from(COMMANDS, ([name, { summary }]): [string, string] => [name, summary]),
      ['--cli', msg`Take the official Inspector's flags.`],
    ],
  });
  withLocalizedErrors(program, { showsUsage: false });
  return withGeneralOptions(addServerOptions(withModelOptions(program))).version(
    PRODUCT.version,
    '-V, --version',
    msg`output the version number`,
  );
}

export async function parseUiArguments(argv: string[]): Promise<UiArguments> {
  const program = createProgram();
  const { words, saved } = await readTarget(program, argv);
  const { model, baseUrl, api, toolStyle, ...flags } = program.opts<
    PageFlags & ServerFlags & ModelFlags
  >();
  if (!flags.token && flags.host !== undefined && !isLoopbackHost(flags.host)) {
    throw new InputError(
      msg`--no-token would let anyone who can reach --host run commands here. Set MCP_INSPECT_TOKEN instead.`,
    );
  }
  if (flags.host === '') throw new InputError(msg`--host needs an address, such as 0.0.0.0.`);

  const { port, sandboxPort, host, open, token, checks, evals, watch, handshake, ...serverFlags } =
    flags;
  const hasTarget = words.length > 0 || flags.demo === true || flags.config !== undefined;
  if (!hasTarget && Object.keys(serverFlags).length > 0) {
    throw new InputError(
      msg`Server options need a target. Add a file, a URL, or a command after --.`,
    );
  }
  const models = await modelsFrom({ model, baseUrl, api, toolStyle });
  const page = { port, sandboxPort, host, open, token, checks, evals, models };
  const [first = ''] = words;
  if (dataFileKindOf(first) === 'trace') {
    if (words.length > 1 || Object.keys(serverFlags).length > 0)
      throw new InputError(msg`${first} is a trace, so it takes no server options or arguments.`);
    return { ...page, recording: fullPath(first) };
  }
  if (!hasTarget) return page;
  // The page can ask for a missing choice, but would then not apply the other server options.
  const hasOthers = Object.keys(serverFlags).some((key) => key !== 'config' && key !== 'server');
  try {
    const spec = saved
      ? await specOfSaved(saved, words, serverFlags)
      : await specFrom(words, serverFlags, { canBeAsked: !hasOthers });
    const globs = watch && watch.map((glob) => (spec.cwd ? resolve(glob) : glob));
    return {
      ...page,
      trace: flags.trace,
      savedName: saved?.name,
      spec: {
        ...spec,
        handshake: handshake ? saved?.spec.handshake : false,
        watch: globs ?? saved?.spec.watch,
      },
    };
  } catch (error) {
    if (!(error instanceof ChoiceNeededError) || hasOthers) throw error;
    tell(localize(`${error.message} ${msg`The page asks for it.`}`));
    return { ...page, config: resolve(error.config) };
  }
}

async function modelsFrom(flags: ModelFlags): Promise<ModelChoice[] | undefined> {
  if (Object.values(flags).every((value) => value === undefined)) return undefined;
  const { namedModels } = await import('@/proxy/model/named-models');
  const models = namedModels(flags);
  if (models.length > 0) return models;
  throw new InputError(msg`--api and --tool-style need a model. Add --model PROVIDER/NAME.`);
}

async function readTarget(
  program: Command,
  argv: string[],
): Promise<{ words: string[]; saved?: SavedTarget }> {
  const words = program.parse(argv, { from: 'user' }).args;
  const [first, ...rest] = words;
  if (first === undefined || argv.at(-words.length - 1) === '--') return { words };
  let saved;
  if (!dataFileKindOf(first) && parseTarget(first, []).kind === 'command') {
    saved = await savedTarget(first);
    if (!saved) {
      rejectMisplacedCommand(first);
      return { words };
    }
  }
  // Our options may also follow a file, a URL or a name. Parsing starts over, without the target.
  const withoutTarget = [...argv.slice(0, -words.length), ...rest];
  const { args } = program.passThroughOptions(false).parse(withoutTarget, { from: 'user' });
  return { words: [first, ...args], saved };
}

function rejectMisplacedCommand(word: string): void {
  if (COMMANDS.has(word))
    throw new InputError(
      `${msg`Write the command first, and its options after it: mcp-inspect ${word} … To start a program of that name, put -- before it.`} ${QUOTE_THE_SEPARATOR}`,
    );
  const suggestion = didYouMean(word, COMMANDS.keys());
  if (suggestion && !which.sync(word, { nothrow: true }))
    throw new InputError(msg`"${word}" is neither a command nor a program on PATH.` + suggestion);
}
