import type { Writable } from 'node:stream';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { english, msg } from '@/lib/i18n/text';
import { FRAME_LIMIT } from '@/lib/limits';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { LastLines } from '@/proxy/diagnosis/last-lines';
import { wireText, withLineFeed } from '@/proxy/io/wire-text';
import { planLaunch } from '@/proxy/launch/launch';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import { Frame } from '@/proxy/pipeline/frame';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import { ServerProcess } from '@/proxy/process/server-process';
import type { Launch, ProcessEnd } from '@/proxy/process/spawn-server';
import { exceptionLines } from './failure-text';
import { Latch } from './latch';
import { bytesOf } from './messages';

/** Enough for a traceback that rich has drawn. */
const KEPT_STDERR_LINES = 500;
const FIX = msg`Fix the error and save.`;

export interface RunSetting {
  target: ProcessTarget;
  spec: ServerSpec;
  stderr: Writable;
}

/** One process of the server. It records and passes on stderr, and hands over each line of stdout. */
export class ServerRun {
  readonly ended = new Latch<ProcessEnd>();
  readonly output = new LastLines();
  /** Opens at the first frame that the process writes. */
  readonly spoke = new Latch();
  private readonly stderrLines: string[] = [];
  private readonly decoder: OutputDecoder;
  private process: ServerProcess | undefined;
  private launch: Launch | undefined;
  private knownFault: Diagnosis | undefined;

  constructor(
    private readonly setting: RunSetting,
    private readonly pipeline: Pipeline,
    private readonly onStdout: (frame: Frame) => void,
  ) {
    this.decoder = new OutputDecoder(setting.spec.stderrEncoding);
    try {
      this.start(planLaunch(setting.target, setting.spec));
    } catch (error) {
      if (error instanceof DiagnosedError) this.knownFault = error.diagnosis;
      else if (!this.launch) throw error;
      this.ended.open({ error: error as Error });
    }
  }

  write(frame: Frame): void {
    this.process?.writeLine(bytesOf(frame));
  }

  /** Closes stdin, and signals the process if it has not exited after the grace period. */
  async stop(graceMs?: number): Promise<ProcessEnd> {
    if (this.ended.isOpen || !this.process) return this.ended.opened;
    return this.process.stop({ readsInput: true }, graceMs);
  }

  /** Why the process ended by itself. `hadStarted` tells a crash from a failed start. */
  async diagnose(hadStarted: boolean): Promise<Diagnosis> {
    const { launch, knownFault, output } = this;
    const end = await this.ended.opened;
    if (knownFault) return knownFault;
    if (!launch) throw new Error(english`A run with no launch always has a known fault.`);
    if (end.error) return diagnoseSpawnError(end.error, launch);
    const facts = { launch, output: output.lines, connected: hadStarted, nextStep: FIX };
    const diagnosis = await diagnoseExit(end, facts);
    // After a crash, the last exception may be an old one that the server logged and survived.
    const exception = hadStarted ? undefined : exceptionLines(this.stderrLines);
    return this.decoder.withAdvice({ ...diagnosis, evidence: exception ?? diagnosis.evidence });
  }

  private start(launch: Launch): void {
    this.launch = launch;
    this.process = new ServerProcess(launch, {
      onLine: (stream, line, isCutOff) => {
        if (stream === 'stderr') this.readStderr(line);
        else this.readStdout(line, isCutOff);
      },
      onUnendedLine: () => undefined,
      onOverlongLine: () => {
        const cause = msg`The server wrote a line that is over ${FRAME_LIMIT}, and was stopped.`;
        this.knownFault = { cause, evidence: [], fix: msg`Send less in one message.` };
        void this.stop(0);
      },
    });
    void this.process.ended.then((end) => {
      this.ended.open(end);
    });
  }

  private readStdout(line: Buffer, isCutOff: boolean): void {
    const frame = new Frame(wireText(line));
    if (frame.messages.length > 0) this.spoke.open();
    else {
      this.pipeline.record({ from: 'server', kind: 'stdout', ...frame.text });
      this.output.add(frame.text.raw);
      // Half a message from a dying process is of no use to a host that stays connected.
      if (isCutOff) return;
    }
    this.onStdout(frame);
  }

  private readStderr(line: Buffer): void {
    const text = this.decoder.decode(line);
    this.setting.stderr.write(withLineFeed(line));
    this.pipeline.record({ from: 'server', kind: 'stderr', ...text });
    this.output.add(text.raw);
    if (this.stderrLines.push(text.raw) > KEPT_STDERR_LINES) this.stderrLines.shift();
  }
}
