import type { Command } from 'commander';
import { MODEL_TAP_PORT, TAP_PORT } from '@/lib/config/tap-ports';
import { InputError } from '@/lib/errors';
import { localize, msg } from '@/lib/i18n/text';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import type { Step } from '@/proxy/pipeline/pipeline';
import { stateFolder } from '@/proxy/store/state-folder';
import { startTapped } from '@/proxy/tap/tapped-process';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { collect, portNumber } from '../server-options';
import { specFrom } from '../server-spec';
import { shellExitCode } from '../stop-signals';
import { flushed, tellDiagnosis } from '../terminal';

/** The host is the client of a tapped server, so a tap refuses these options. */
const CLIENT_OPTIONS = [
  '--transport',
  '--protocol',
  '--timeout',
  '--silence',
  '--client-id',
  '--client-secret',
  '--client-metadata-url',
  '--scope',
  '--grant',
];

interface TapFlags {
  port?: number;
  intercept?: true;
  reload?: true;
  watch?: string[];
}

export function define(command: Command): void {
  command.option(
    '--model-api <url>',
    msg`tap a model's API at this base URL, in place of a TARGET`,
  );
  command.option('--intercept', msg`let the page's breakpoints hold and change the host's calls`);
  command.option(
    '--port <number>',
    msg`port to listen on, for a URL; 0 picks a free one (default: ${TAP_PORT}, or ${MODEL_TAP_PORT} for a model)`,
    portNumber,
  );
  command.option(
    '--reload',
    msg`restart the server when its source is saved; the host stays connected`,
  );
  command.option(
    '--watch <glob>',
    msg`with --reload, restart when these files change (repeatable)`,
    collect,
  );
  defineCommon(command, undefined, [
    '-- uv run weather.py',
    'server.ts --trace host.jsonl',
    '--reload server.py',
    'http://localhost:8000/mcp --port 6275',
    '--model-api https://api.deepseek.com/v1',
  ]);
  for (const option of command.options)
    if (CLIENT_OPTIONS.includes(option.long ?? '')) option.hideHelp();
}

export async function run(command: Command, argv: string[]): Promise<number> {
  if (namesModelApi(argv)) return (await import('../tap-model')).tapModel(command, argv);
  const { target, flags } = parseInvocation<TapFlags>(command, argv);
  const unusedOption = command.options.find(
    (option) => option.hidden && option.attributeName() in flags,
  );
  if (unusedOption)
    throw new InputError(
      msg`A tap only passes on what the host sends, so it takes no ${unusedOption.long ?? ''}.`,
    );
  const spec = await specFrom(target, flags);
  if (spec.target.kind !== 'url' && flags.port !== undefined)
    throw new InputError(
      msg`--port is for a server's URL. A command is tapped on standard input and output.`,
    );
  if (flags.watch && !flags.reload)
    throw new InputError(msg`--watch names the files for --reload. Add --reload.`);

  const steps = flags.intercept
    ? [await (await import('@/proxy/intercept/tap-step')).tapStep(stateFolder(), spec.target)]
    : [];
  if (flags.reload) {
    const { tapReloading } = await import('../tap-reload');
    const signal = await tapReloading(spec, flags, steps);
    return signal ? exitBySignal(signal) : EXIT.ok;
  }
  return spec.target.kind === 'url'
    ? tapUrl(spec.target.url, spec, flags.port ?? TAP_PORT, flags.trace, steps)
    : tapStdio(spec.target, spec, flags.trace, steps);
}

function namesModelApi(argv: string[]): boolean {
  const ours = argv.includes('--') ? argv.slice(0, argv.indexOf('--')) : argv;
  return ours.some((word) => word.split('=')[0] === '--model-api');
}

async function tapUrl(
  url: string,
  spec: ServerSpec,
  port: number,
  trace: string | undefined,
  steps: Step[],
): Promise<number> {
  const [{ HttpTap }, { serveTap }, { openLog, rememberSecretsOf }] = await Promise.all([
    import('@/proxy/tap/http-tap'),
    import('../tap-service'),
    import('../tap-recording'),
  ]);
  rememberSecretsOf(spec);
  return serveTap({
    port,
    target: new URL(url),
    path: new URL(url).pathname,
    advice: msg`Give the host that address in place of the server's.`,
    openLog: () => openLog(trace),
    createTap: (log) => new HttpTap(url, spec, log, steps),
  });
}

async function tapStdio(
  target: ProcessTarget,
  spec: ServerSpec,
  trace: string | undefined,
  steps: Step[],
): Promise<number> {
  // The server starts while the code that records it loads. In the bundle, these imports wait for no I/O.
  const started = startTapped(target, spec);
  const [{ runTapped }, { openLog, rememberSecretsOf }] = await Promise.all([
    import('@/proxy/tap/tapped-server'),
    import('../tap-recording'),
  ]);
  rememberSecretsOf(spec);
  const { exitCode, signal, diagnosis } = await runTapped(started, spec, openLog(trace), steps);
  if (signal) return exitBySignal(signal as NodeJS.Signals);
  if (exitCode === undefined && diagnosis)
    tellDiagnosis({ ...diagnosis, cause: `mcp-inspect: ${localize(diagnosis.cause)}` });
  return exitCode ?? EXIT.unreachable;
}

/** Exits by the server's signal. If Node ignores that signal, returns the shell's code for it. */
async function exitBySignal(signal: NodeJS.Signals): Promise<number> {
  await flushed();
  const exitCode = shellExitCode(signal);
  process.emit('exit', exitCode);
  if (signal !== 'SIGUSR1') process.kill(process.pid, signal);
  return exitCode;
}
