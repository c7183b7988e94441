import { processReach } from '@/lib/copy/reach';
import type { Reach } from '@/lib/copy/snippet';
import type { Diagnosis } from '@/lib/diagnosis';
import { launchNoteLine } from '@/lib/problems/launch-note';
import { idOf, kindOf, messagesIn } from '@/lib/protocol/message';
import type { Greeted } from '@/proxy/client/handshake';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { LastLines } from '@/proxy/diagnosis/last-lines';
import { findSpoiledResponse, UNENDED_RESPONSE } from '@/proxy/diagnosis/spoiled-response';
import { OVERSIZED_FRAME } from '@/proxy/diagnosis/wire';
import { wireText } from '@/proxy/io/wire-text';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import type { StartedServer } from '@/proxy/launch/started-server';
import { usesTsx, type PlannedLaunch } from '@/proxy/launch/typescript';
import { StdioTransport } from '@/proxy/pipeline/stdio-transport';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import type { ProcessEnd, ServerProcess } from '@/proxy/process/server-process';
import { PrintedAddresses } from './printed-addresses';
import type { RunContext } from './run-context';

/** A server that we start: its process, its output, and the stdio channel to it. */
export class ProcessLink {
  /** Its last lines that were not protocol messages. */
  readonly output = new LastLines();
  readonly addresses: PrintedAddresses;
  readonly launch: PlannedLaunch;
  /** It has written a protocol message to stdout. */
  hasSpoken = false;
  hasEnded = false;
  connected = false;
  readonly decoder: OutputDecoder;
  private readonly server: ServerProcess;
  private stopped: Promise<ProcessEnd> | undefined;

  constructor(
    started: StartedServer,
    private readonly context: RunContext,
    foreignPorts: readonly string[],
  ) {
    this.addresses = new PrintedAddresses(foreignPorts);
    this.launch = started.launch;
    this.server = started.process;
    this.decoder = new OutputDecoder(context.spec.stderrEncoding);
    started.listen({
      onLine: (...given) => {
        this.readLine(...given);
      },
      onUnendedLine: (line) => {
        const [message] = context.spec.servesAt ? [] : messagesIn(line.toString());
        const request =
          message && kindOf(message) === 'response' && context.recorder.pending(idOf(message));
        if (request) context.recorder.abandon(request, 'failed', UNENDED_RESPONSE);
      },
      onOverlongLine: () => {
        context.fail(OVERSIZED_FRAME);
      },
    });
    void this.server.ended.then(async (end) => {
      this.hasEnded = true;
      if (!this.stopped) context.fail(await this.diagnose(end));
    });
  }

  get isStopping(): boolean {
    return this.stopped !== undefined;
  }

  get reach(): Reach {
    const { spec } = this.context;
    return processReach(this.launch, { ...spec, env: { ...this.launch.addedEnv, ...spec.env } });
  }

  /** Records how running the file with tsx differs from running its build. */
  async noteLaunch(): Promise<void> {
    const { launch, context } = this;
    if (!usesTsx(launch)) return;
    const { typescriptNotes } = await import('@/proxy/launch/typescript-notes');
    context.signal.throwIfAborted();
    for (const note of typescriptNotes(launch)) this.remark(launchNoteLine(note));
  }

  /** Puts a line of our own among the server's output. */
  remark(raw: string): void {
    this.context.recorder.record({ from: 'inspector', kind: 'stderr', raw });
  }

  /** For a probe that is no part of the protocol's exchange. */
  writeUnrecorded(line: string): void {
    this.server.writeLine(line);
  }

  async greet(): Promise<Greeted> {
    // The SDK loads while the server starts.
    const { greetLegacyFirst } = await import('@/proxy/client/handshake');
    const { recorder, spec } = this.context;
    const createTransport = (): StdioTransport => new StdioTransport(this.server, recorder);
    return greetLegacyFirst(
      { ...this.context, kind: 'stdio', createTransport },
      spec.protocol ?? 'auto',
    );
  }

  /** A server that `readsInput` is given time to exit by itself once its input is closed. */
  stop({ readsInput = this.connected } = {}): Promise<ProcessEnd> {
    const { servesAt, exitGraceMs } = this.context.spec;
    return (this.stopped ??= this.server.stop(
      { readsInput: readsInput && !servesAt },
      exitGraceMs,
    ));
  }

  private readLine(stream: 'stdout' | 'stderr', line: Buffer, isCutOff: boolean): void {
    const { recorder, spec } = this.context;
    const carriesProtocol = stream === 'stdout' && !spec.servesAt;
    const text = carriesProtocol ? wireText(line) : this.decoder.decode(line);
    const standIns = carriesProtocol ? recorder.received(text) : undefined;
    if (standIns) {
      this.hasSpoken = true;
      for (const standIn of standIns) recorder.emit('stdioMessage', standIn);
      return;
    }

    if (carriesProtocol && !this.hasSpoken && this.addresses.isLogOfProbe(text.raw)) return;
    recorder.record({ from: 'server', kind: stream, ...text });
    const shown = this.output.add(text.raw);
    if (!this.connected) this.addresses.read(shown);

    // For a line that the server's end cut off, that end is the better reason.
    const spoiled = carriesProtocol && !isCutOff ? findSpoiledResponse(text.raw) : undefined;
    const request = spoiled && recorder.pending(spoiled.id);
    if (request) recorder.abandon(request, 'failed', spoiled.diagnosis);
  }

  private async diagnose(end: ProcessEnd): Promise<Diagnosis> {
    const { launch, output, connected } = this;
    return end.error
      ? diagnoseSpawnError(end.error, launch)
      : diagnoseExit(end, { launch, output: output.lines, connected });
  }
}
