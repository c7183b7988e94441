import type { Command } from 'commander';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { TAP_PORT } from '@/lib/config/hosts';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import type { Lifecycle } from '@/lib/trace/events';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { diagnoseSpawnError } from '@/proxy/diagnosis/start';
import { planLaunch } from '@/proxy/launch/launch';
import { newAutomaticTrace, newTraceId } from '@/proxy/store/automatic-traces';
import { stateFolder } from '@/proxy/store/state-folder';
import { TraceFile } from '@/proxy/store/trace-file';
import { tapProcess } from '@/proxy/tap/stdio-tap';
import { TapLog } from '@/proxy/tap/tap-log';
import type { ProcessEnd } from '@/proxy/transports/server-process';
import { claimNamedTrace } from '../claim-trace';
import { EXIT } from '../exit-codes';
import { defineCommon, parseInvocation } from '../invocation';
import { portNumber } from '../server-options';
import { specFrom } from '../server-spec';
import { shellExitCode, stopped } from '../stop-signals';
import { flushed, print, tell, tellDiagnosis } from '../terminal';

const REMEMBERED_LINES = 30;

/** The host is the client, so these have nothing to act on. */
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

export function define(command: Command): void {
  command.option(
    '--port <number>',
    `where to listen, for a URL; 0 takes any (default: ${TAP_PORT})`,
    portNumber,
  );
  defineCommon(command, undefined, [
    '-- uv run weather.py',
    'server.ts --trace host.jsonl',
    'http://localhost:8000/mcp --port 6275',
  ]);
  for (const option of command.options)
    if (CLIENT_OPTIONS.includes(option.long ?? '')) option.hideHelp();
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const { target, flags } = parseInvocation<{ port?: number }>(command, argv);
  const idle = command.options.find((option) => option.hidden && option.attributeName() in flags);
  if (idle)
    throw new InputError(
      `A tap only passes on what the host sends, so it takes no ${idle.long ?? ''}.`,
    );
  const spec = await specFrom(target, flags);
  if (spec.target.kind !== 'url' && flags.port !== undefined)
    throw new InputError(
      "--port is for a server's URL. A command is tapped on standard input and output.",
    );

  const open = (path: string): TraceFile => new TraceFile(path, 'record');
  const log = new TapLog(
    () =>
      flags.trace === undefined
        ? newAutomaticTrace(stateFolder(), { label: `tap_${newTraceId()}` }, open)
        : open(claimNamedTrace(flags.trace)),
    (message) => {
      tell(`mcp-inspect: ${message}`);
    },
  );
  return spec.target.kind === 'url'
    ? tapUrl(spec.target.url, spec, flags.port ?? TAP_PORT, log)
    : tapStdio(spec.target, spec, log);
}

async function tapUrl(url: string, spec: ServerSpec, port: number, log: TapLog): Promise<number> {
  const [{ HttpTap }, { serveOnLoopback }] = await Promise.all([
    import('@/proxy/tap/http-tap'),
    import('@/proxy/server/loopback-service'),
  ]);
  const tap = new HttpTap(url, spec, log);
  const service = await serveOnLoopback(port, (...exchange) => tap.handle(...exchange));
  const stop = stopped();
  print([[service.origin + new URL(url).pathname]]);
  tell(
    `Give the host that address in place of the server's.${log.path ? ` Recording to ${log.path}.` : ''} Press Ctrl+C to stop.`,
  );
  await stop;
  service.close();
  await tap.close();
  log.flush();
  return EXIT.ok;
}

async function tapStdio(target: ProcessTarget, spec: ServerSpec, log: TapLog): Promise<number> {
  const run = log.beginRun();
  const lifecycle = (event: Lifecycle): number =>
    log.record(run, { from: 'inspector', kind: 'lifecycle', ...event });
  lifecycle({
    phase: 'start',
    target: describeTarget(target),
    cwd: spec.cwd ?? process.cwd(),
    tap: true,
  });
  const { exitCode, signal, diagnosis } = await runServer(target, spec, log, run);
  lifecycle({ phase: 'end', exitCode, signal, diagnosis });
  log.flush();

  if (signal) return dieBy(signal as NodeJS.Signals);
  if (exitCode === undefined && diagnosis)
    tellDiagnosis({ ...diagnosis, cause: `mcp-inspect: ${diagnosis.cause}` });
  return exitCode ?? EXIT.unreachable;
}

async function runServer(
  target: ProcessTarget,
  spec: ServerSpec,
  log: TapLog,
  run: number,
): Promise<ProcessEnd & { diagnosis?: Diagnosis }> {
  const output: string[] = [];
  const server = { hasSpoken: false };
  try {
    const launch = planLaunch(target, spec);
    const end = await tapProcess(launch, {
      record(body) {
        log.record(run, body);
        server.hasSpoken ||= body.from === 'server' && body.kind === 'frame';
        if (body.kind === 'stderr' && output.push(body.raw.slice(0, 500)) > REMEMBERED_LINES)
          output.shift();
      },
      onOverlongLine: () => {
        log.warnOfOverlong();
      },
    });
    if (end.error) return { diagnosis: diagnoseSpawnError(end.error, launch) };
    // A signal is most likely the host's way to stop it. Code 0 is a failure only if it never answered.
    const connected = server.hasSpoken;
    const hasFailed = end.exitCode === 0 ? !connected : end.exitCode !== undefined;
    return hasFailed
      ? { ...end, diagnosis: diagnoseExit(end, { launch, output, connected }) }
      : end;
  } catch (error) {
    if (error instanceof DiagnosedError) return { diagnosis: error.diagnosis };
    throw error;
  }
}

/** Ends as the server did. Node ignores a few signals, and for those the shell's code stands in. */
async function dieBy(signal: NodeJS.Signals): Promise<number> {
  await flushed();
  const exitCode = shellExitCode(signal);
  process.emit('exit', exitCode);
  if (signal !== 'SIGUSR1') process.kill(process.pid, signal);
  return exitCode;
}
