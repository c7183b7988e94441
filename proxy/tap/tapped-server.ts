import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { LastLines } from '@/proxy/diagnosis/last-lines';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import { Pipeline, type Step } from '@/proxy/pipeline/pipeline';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import type { ProcessEnd } from '@/proxy/process/spawn-server';
import { tapProcess } from './stdio-tap';
import type { TapLog } from './tap-log';
import type { TappedProcess, TappedStart } from './tapped-process';

/** Any other signal is most likely the host's way to stop a server. */
const CRASH_SIGNALS = ['SIGABRT', 'SIGSEGV', 'SIGBUS', 'SIGILL', 'SIGFPE', 'SIGTRAP'];

type TappedEnd = ProcessEnd & { diagnosis?: Diagnosis };

/** Records a server as one run, from its start to its end. */
export async function runTapped(
  started: TappedStart,
  spec: ServerSpec,
  log: TapLog,
  steps: readonly Step[] = [],
): Promise<TappedEnd> {
  const pipeline = new Pipeline(log, steps);
  pipeline.lifecycle({
    phase: 'start',
    target: describeTarget(spec.target),
    cwd: spec.cwd ?? process.cwd(),
    tap: true,
  });
  const { exitCode, signal, diagnosis }: TappedEnd =
    'diagnosis' in started ? started : await runServer(started, spec, log, pipeline);
  pipeline.lifecycle({ phase: 'end', exitCode, signal, diagnosis });
  log.flush();
  return { exitCode, signal, diagnosis };
}

async function runServer(
  started: TappedProcess,
  spec: ServerSpec,
  log: TapLog,
  pipeline: Pipeline,
): Promise<TappedEnd> {
  const output = new LastLines();
  const decoder = new OutputDecoder(spec.stderrEncoding);
  const { launch } = started;
  const end = await tapProcess(started, pipeline, {
    onStderrLine(line) {
      const text = decoder.decode(line);
      pipeline.record({ from: 'server', kind: 'stderr', ...text });
      output.add(text.raw);
    },
    onOverlongLine: () => {
      log.warnOfOverlong();
    },
  });
  if (end.error) return { diagnosis: diagnoseSpawnError(end.error, launch) };
  const connected = end.senders?.has('server') ?? false;
  const wasAsked = end.senders?.has('client');
  // The host stopped the server, perhaps before it could answer. A wrapper turns SIGTERM into code 143.
  if (wasAsked && end.wasAskedToStop && [0, 143].includes(end.exitCode ?? -1)) return end;
  const hasFailed = end.signal
    ? CRASH_SIGNALS.includes(end.signal)
    : end.exitCode !== 0 || !connected || !end.wasAskedToStop;
  if (!hasFailed) return end;
  const diagnosis = await diagnoseExit(end, { launch, output: output.lines, connected });
  return { ...end, diagnosis: decoder.withAdvice(diagnosis) };
}
