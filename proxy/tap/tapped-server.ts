import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { LastLines } from '@/proxy/diagnosis/last-lines';
import { planLaunch } from '@/proxy/launch/launch';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import type { ProcessEnd } from '@/proxy/process/server-process';
import { tapProcess } from './stdio-tap';
import type { TapLog } from './tap-log';

/** Any other signal is most likely the host's way to stop a server. */
const CRASH_SIGNALS = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'];

type TappedEnd = ProcessEnd & { diagnosis?: Diagnosis };

/** Records a server as one run, from its start to its end. */
export async function runTapped(
  target: ProcessTarget,
  spec: ServerSpec,
  log: TapLog,
): Promise<TappedEnd> {
  const run = log.beginRun();
  log.lifecycle(run, {
    phase: 'start',
    target: describeTarget(target),
    cwd: spec.cwd ?? process.cwd(),
    tap: true,
  });
  const { exitCode, signal, diagnosis } = await runServer(target, spec, log, run);
  log.lifecycle(run, { phase: 'end', exitCode, signal, diagnosis });
  log.flush();
  return { exitCode, signal, diagnosis };
}

async function runServer(
  target: ProcessTarget,
  spec: ServerSpec,
  log: TapLog,
  run: number,
): Promise<TappedEnd> {
  const output = new LastLines();
  const decoder = new OutputDecoder(spec.stderrEncoding);
  const server = { hasSpoken: false, wasAsked: false };
  try {
    const launch = planLaunch(target, spec);
    const end = await tapProcess(launch, decoder, {
      record(body) {
        log.record(run, body);
        server.hasSpoken ||= body.from === 'server' && body.kind === 'frame';
        server.wasAsked ||= body.from === 'client';
        if (body.kind === 'stderr') output.add(body.raw);
      },
      onOverlongLine: () => {
        log.warnOfOverlong();
      },
    });
    if (end.error) return { diagnosis: diagnoseSpawnError(end.error, launch) };
    const connected = server.hasSpoken;
    // The host gave up on it, perhaps before it could answer. A wrapper turns SIGTERM into code 143.
    if (server.wasAsked && end.wasAskedToStop && [0, 143].includes(end.exitCode ?? -1)) return end;
    const hasFailed = end.signal
      ? CRASH_SIGNALS.includes(end.signal)
      : end.exitCode !== 0 || !connected || !end.wasAskedToStop;
    if (!hasFailed) return end;
    const diagnosis = await diagnoseExit(end, { launch, output: output.lines, connected });
    return { ...end, diagnosis: decoder.withAdvice(diagnosis) };
  } catch (error) {
    if (error instanceof DiagnosedError) return { diagnosis: error.diagnosis };
    throw error;
  }
}
