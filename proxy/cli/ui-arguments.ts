import { resolve } from 'node:path';
import { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { isLoopbackHost } from '@/lib/target/loopback';
import type { ServerSpec, Target } from '@/lib/target/spec';
import { parseTarget } from '@/lib/target/target';
import { PRODUCT } from '@/proxy/package-info';
import { addServerOptions, specFrom, wholeNumber, type ServerFlags } from './server-options';

interface PageFlags {
  port?: number;
  host?: string;
  open: boolean;
  handshake: boolean;
  token: boolean;
  demo?: boolean;
  watch?: string[] | false;
}

export interface UiArguments extends Omit<PageFlags, 'handshake' | 'watch'> {
  spec: ServerSpec | undefined;
  trace?: string;
}

/** Kept free for commands of our own, so that adding one changes no working command line. */
const RESERVED_WORDS = 'list call read prompt ping send check login tap log diff mock'.split(' ');

const EXAMPLES = `
Examples:
  mcp-inspect --demo
  mcp-inspect server.ts
  mcp-inspect server.py -e API_KEY=abc
  mcp-inspect http://localhost:8000/mcp --header "Authorization: Bearer abc"
  mcp-inspect -- uv run main.py --verbose`;

function createProgram(): Command {
  const program = new Command(PRODUCT.name)
    .description('Inspect and debug a Model Context Protocol server in the browser.')
    .usage('[options] [file | URL | -- command...]')
    .version(PRODUCT.version)
    .option('--demo', 'start the bundled demo server')
    .option(
      '--port <number>',
      'port of the page; 0 takes any (default: 6274, or the next free)',
      wholeNumber(0, 65_535),
    )
    .option('--host <address>', 'listen on this address, not only on loopback')
    .option(
      '--watch <glob>',
      'restart when these files change, for any command (repeatable)',
      (glob: string, earlier?: string[] | false) => [...(earlier || []), glob],
    )
    .option('--no-watch', "do not restart when a file's source is saved")
    .option('--no-handshake', 'send nothing, and leave initialize to you in the Console')
    .option('--no-open', 'do not open a browser')
    .option('--no-token', 'need no token; for CI, on loopback only')
    .helpOption('-h, --help', 'show this help')
    .addHelpText('after', EXAMPLES)
    .allowExcessArguments()
    .passThroughOptions()
    .exitOverride();
  return addServerOptions(program);
}

export function parseUiArguments(argv: string[]): UiArguments {
  const program = createProgram();
  let target = readTarget(program, argv);
  const flags = program.opts<PageFlags & ServerFlags>();
  if (flags.demo && target)
    throw new InputError('--demo is a target of its own. Give it or a server, not both.');
  if (flags.demo) target = { kind: 'demo' };
  if (!flags.token && flags.host !== undefined && !isLoopbackHost(flags.host)) {
    throw new InputError(
      '--no-token would let anyone who can reach --host run commands here. Set MCP_INSPECT_TOKEN instead.',
    );
  }
  if (flags.host === '') throw new InputError('--host needs an address, such as 0.0.0.0.');

  const { port, host, open, token, demo, watch, handshake, ...serverFlags } = flags;
  if (!target && Object.keys(serverFlags).length > 0) {
    throw new InputError('Server options need a target. Add a file, a URL, or a command after --.');
  }
  return {
    port,
    host,
    open,
    token,
    demo,
    trace: flags.trace,
    spec: target && {
      ...specFrom(target, serverFlags),
      handshake: handshake ? undefined : false,
      watch: watch && watch.map((glob) => (flags.cwd ? resolve(glob) : glob)),
    },
  };
}

function readTarget(program: Command, argv: string[]): Target | undefined {
  const words = program.parse(argv, { from: 'user' }).args;
  const [first, ...rest] = words;
  if (first === undefined) return undefined;
  if (argv.at(-words.length - 1) === '--') return parseTarget(first, rest);
  if (RESERVED_WORDS.includes(first)) {
    throw new InputError(
      `"${first}" is not a command of this release. To start a program of that name, write: mcp-inspect -- ${first}`,
    );
  }
  if (parseTarget(first, []).kind === 'command') return parseTarget(first, rest);

  // Our options may also follow a file or a URL. Parsing starts over, with the target taken out.
  const withoutTarget = [...argv.slice(0, -words.length), ...rest];
  return parseTarget(
    first,
    program.passThroughOptions(false).parse(withoutTarget, { from: 'user' }).args,
  );
}
