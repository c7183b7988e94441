import { stdioConfig } from '@/lib/copy/transport-config';
import type { TransportConfig } from '@/lib/copy/snippet';
import type { Diagnosis } from '@/lib/diagnosis';
import { launchNoteLine } from '@/lib/problems/launch-note';
import { idOf, kindOf, messagesIn } from '@/lib/protocol/message';
import { handshakeLegacyFirst, type OpenChannel } from '@/proxy/client/handshake';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { LastLines } from '@/proxy/diagnosis/last-lines';
import { findCorruptedResponse, UNENDED_RESPONSE } from '@/proxy/diagnosis/corrupted-response';
import { OVERSIZED_FRAME } from '@/proxy/diagnosis/wire';
import { wireText } from '@/proxy/io/wire-text';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import type { StartedServer } from '@/proxy/launch/started-server';
import { usesTsx, type PlannedLaunch } from '@/proxy/launch/typescript';
import { Frame } from '@/proxy/pipeline/frame';
import { OutputDecoder } from '@/proxy/process/output-decoder';
import type { ServerProcess } from '@/proxy/process/server-process';
import type { ProcessEnd } from '@/proxy/process/spawn-server';
import { stdioChannel } from '@/proxy/transports/stdio-channel';
import { PrintedAddresses } from './printed-addresses';
import type { RunContext } from './run-context';

/** A server that we start: its process, its output, and the stdio channel to it. */
export class ProcessLink {
  /** The server's last lines that were not protocol messages. */
  readonly output = new LastLines();
  readonly addresses: PrintedAddresses;
  readonly launch: PlannedLaunch;
  /** Whether the server has written a protocol message to stdout. */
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
          message && kindOf(message) === 'response' && context.requests.withId(idOf(message));
        if (request) context.requests.abandon(request, 'failed', UNENDED_RESPONSE);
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

  get transportConfig(): TransportConfig {
    const { spec } = this.context;
    return stdioConfig(this.launch, { ...spec, env: { ...this.launch.addedEnv, ...spec.env } });
  }

  /** Records how running the file with tsx differs from running its build. */
  async noteLaunch(): Promise<void> {
    const { launch, context } = this;
    if (!usesTsx(launch)) return;
    const { typescriptNotes } = await import('@/proxy/launch/typescript-notes');
    context.signal.throwIfAborted();
    for (const note of typescriptNotes(launch)) this.recordNote(launchNoteLine(note));
  }

  /** Puts a line of our own among the server's output. */
  recordNote(raw: string): void {
    this.context.requests.pipeline.record({ from: 'inspector', kind: 'stderr', raw });
  }

  /** Writes a probe to stdin without recording it, since a host would never send it. */
  writeUnrecorded(line: string): void {
    this.server.writeLine(line);
  }

  open(): Promise<OpenChannel> {
    const { requests, spec } = this.context;
    const channel = stdioChannel(this.server, requests.pipeline, requests.receive);
    return handshakeLegacyFirst(() => channel, this.context, spec.protocol ?? 'auto');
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
    const { requests, spec } = this.context;
    const carriesProtocol = stream === 'stdout' && !spec.servesAt;
    const text = carriesProtocol ? wireText(line) : this.decoder.decode(line);
    const frame = new Frame(text);
    if (carriesProtocol && frame.messages.length > 0) {
      this.hasSpoken = true;
      requests.receive(requests.pipeline.recordFrame('server', frame));
      return;
    }

    if (carriesProtocol && !this.hasSpoken && this.addresses.isLogOfProbe(text.raw)) return;
    requests.pipeline.record({ from: 'server', kind: stream, ...text });
    const shown = this.output.add(text.raw);
    if (!this.connected) this.addresses.read(shown);

    // If the server's exit cut the line off, the exit is the better diagnosis.
    const corrupted = carriesProtocol && !isCutOff ? findCorruptedResponse(text.raw) : undefined;
    const request = corrupted && requests.withId(corrupted.id);
    if (request) requests.abandon(request, 'failed', corrupted.diagnosis);
  }

  private async diagnose(end: ProcessEnd): Promise<Diagnosis> {
    const { launch, output, connected } = this;
    return end.error
      ? diagnoseSpawnError(end.error, launch)
      : diagnoseExit(end, { launch, output: output.lines, connected });
  }
}
