import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, ROOT, scratchFolder, type Defer } from './paths';

export interface CliOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
  home?: string;
  cli?: string;
  uid?: number;
  /** A command that runs the words after it. */
  launcher?: string[];
}

/** Runs the built program with a state folder of its own, and stops it when the test ends. */
export function spawnCli(args: string[], defer: Defer, options: CliOptions = {}) {
  const home = options.home ?? scratchFolder(defer);
  const [command, ...words] = [...(options.launcher ?? []), process.execPath, options.cli ?? CLI];
  const child = spawn(command, [...words, ...args], {
    uid: options.uid,
    cwd: options.cwd ?? ROOT,
    env: {
      ...process.env,
      MCP_INSPECT_TOKEN: undefined,
      MCP_INSPECT_LANG: undefined,
      MCP_INSPECT_HOME: home,
      ...options.env,
    },
  });
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  const exited = once(child, 'close').then(([code]) => code as number | null);
  const stop = (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), exited);
  defer(() => stop());

  const folder = join(home, 'traces');
  const traceNames = () =>
    (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name.endsWith('.jsonl'));
  const traceText = () =>
    traceNames()
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join('');
  const tracePath = () => join(folder, traceNames()[0] ?? '');
  return { child, output, exited, stop, home, traceText, tracePath };
}

/** Starts the UI command, and resolves once it has printed its link. */
export function startCli(args: string[], defer: Defer, options: CliOptions = {}) {
  return startService(['--no-open', ...args], defer, options);
}

/** Starts a command that listens, and resolves once it has printed its address. */
export async function startService(args: string[], defer: Defer, options: CliOptions = {}) {
  const cli = spawnCli(args, defer, options);
  await Promise.race([
    once(cli.child.stdout, 'data'),
    cli.exited.then(() =>
      Promise.reject(new Error(`It exited before it listened: ${cli.output.stderr}`)),
    ),
  ]);
  const link = cli.output.stdout.trim();
  const url = new URL(link);
  return {
    ...cli,
    link,
    origin: url.origin,
    port: Number(url.port),
    token: decodeURIComponent(url.hash.replace('#token=', '')),
  };
}

/** Runs a command to its end, with standard input closed after `input`. */
export async function runCli(
  args: string[],
  defer: Defer,
  options: CliOptions & { input?: string } = {},
) {
  const cli = spawnCli(args, defer, options);
  cli.child.stdin.end(options.input);
  return { ...cli, code: await cli.exited, ...cli.output };
}
