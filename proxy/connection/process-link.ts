import { processReach } from '@/lib/copy/reach';
import type { Reach } from '@/lib/copy/snippet';
import type { Diagnosis } from '@/lib/diagnosis';
import { idOf, kindOf, messagesIn } from '@/lib/protocol/message';
import { diagnoseExit } from '@/proxy/diagnosis/exit';
import { LastLines } from '@/proxy/diagnosis/last-lines';
import { printedAddress } from '@/proxy/diagnosis/printed-address';
import { diagnoseSpawnError } from '@/proxy/diagnosis/start';
import { findSpoiledResponse, UNENDED_RESPONSE } from '@/proxy/diagnosis/spoiled-response';
import { OVERSIZED_FRAME } from '@/proxy/diagnosis/wire';
import type { StartedServer } from '@/proxy/launch/started-server';
import type { Launch, ProcessEnd, ServerProcess } from '@/proxy/transports/server-process';
import { StdioTransport } from '@/proxy/transports/stdio-transport';
import { wireText } from '@/proxy/transports/wire-text';
import type { Greeted } from './handshake';
import type { RunContext } from './run-context';

/** A server that we start: its process, its output, and the stdio channel to it. */
export class ProcessLink {
  /** Of those that were no frames. */
  readonly output = new LastLines();
  /** Where it said that it listens, while it has not answered on stdio. */
  printedUrl: string | undefined;
  connected = false;
  private readonly launch: Launch;
  private readonly server: ServerProcess;

  constructor(
    started: StartedServer,
    private readonly context: RunContext,
  ) {
    this.launch = started.launch;
    this.server = started.process;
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
    void this.server.ended.then((end) => {
      context.fail(this.diagnose(end));
    });
  }

  get reach(): Reach {
    return processReach(this.launch, this.context.spec);
  }

  async greet(): Promise<Greeted> {
    // The SDK loads while the server starts.
    const { greetLegacyFirst } = await import('./handshake');
    const { recorder, spec } = this.context;
    const createTransport = (): StdioTransport => new StdioTransport(this.server, recorder);
    return greetLegacyFirst(
      { ...this.context, kind: 'stdio', createTransport },
      spec.protocol ?? 'auto',
    );
  }

  stop(): Promise<ProcessEnd> {
    const { servesAt, exitGraceMs } = this.context.spec;
    return this.server.stop({ readsInput: this.connected && !servesAt }, exitGraceMs);
  }

  private readLine(stream: 'stdout' | 'stderr', line: Buffer, isCutOff: boolean): void {
    const { recorder, spec } = this.context;
    const text = wireText(line);
    const carriesProtocol = stream === 'stdout' && !spec.servesAt;
    const standIns = carriesProtocol ? recorder.received(text) : undefined;
    if (standIns) {
      for (const standIn of standIns) recorder.emit('stdioMessage', standIn);
      return;
    }

    recorder.record({ from: 'server', kind: stream, ...text });
    const shown = this.output.add(text.raw);
    if (!this.connected) this.printedUrl = printedAddress(shown) ?? this.printedUrl;

    // For a line that the server's end cut off, that end is the better reason.
    const spoiled = carriesProtocol && !isCutOff ? findSpoiledResponse(text.raw) : undefined;
    const request = spoiled && recorder.pending(spoiled.id);
    if (request) recorder.abandon(request, 'failed', spoiled.diagnosis);
  }

  private diagnose(end: ProcessEnd): Diagnosis {
    const { launch, output, connected } = this;
    return end.error
      ? diagnoseSpawnError(end.error, launch)
      : diagnoseExit(end, { launch, output: output.lines, connected });
  }
}
