import { english } from '@/lib/i18n/text';
import { at, type JsonObject } from '@/lib/json/value';
import { cancellationOf, idCancelledBy } from '@/lib/protocol/cancellation';
import { ACKNOWLEDGED, LISTEN, SUBSCRIPTION_ID } from '@/lib/protocol/listen';
import { idOf, kindOf } from '@/lib/protocol/message';
import { isHandshakeMethod } from '@/lib/session/run-state';
import { frameOf, type Frame } from '@/proxy/pipeline/frame';
import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import { acknowledgingListChanges, declaringListChanges } from './declarations';
import type { HeldFrame } from './held-frames';
import type { HostSide } from './host-side';
import { InFlight } from './in-flight';
import { methodOf, onlyMessageIn, requestsIn } from './messages';
import { OwnRequests } from './own-requests';
import { ServerRun, type RunSetting } from './server-run';

/** The traffic between the host and one process of the server, recorded as one run. */
export class Link {
  readonly run: ServerRun;
  readonly inFlight = new InFlight();
  readonly own = new OwnRequests((request) => {
    this.send(request);
  });
  /** The streams that this process has open, by id. */
  private readonly streams = new Map<string, JsonObject>();
  /** The host's frames that a step has not yet let through, each with its `seq`. */
  private readonly undelivered = new Map<Frame, number>();
  private isStopping = false;

  constructor(
    setting: RunSetting,
    readonly pipeline: Pipeline,
    private readonly host: HostSide,
  ) {
    this.run = new ServerRun(setting, pipeline, (frame) => {
      this.fromServer(frame);
    });
  }

  /** Records and sends a message that the host did not write. */
  send(message: JsonObject): void {
    if (this.isStopping || this.run.ended.isOpen) return;
    const frame = frameOf(message);
    this.pipeline.recordFrame('client', frame, { byTap: true });
    this.run.write(frame);
  }

  /** Opens a stream of the host's under the host's id, so that its notifications pass unchanged. */
  reopenStream(listen: JsonObject): void {
    this.streams.set(idOf(listen), listen);
    this.send(listen);
  }

  /** Whether the process has the host's request or stream with this id. */
  isServing(id: string): boolean {
    return !this.isStopping && (this.inFlight.has(id) || this.streams.has(id));
  }

  /** Call before stopping the process. To the host, its streams stay open. */
  beginStop(): void {
    for (const { id = null } of this.streams.values())
      this.send(cancellationOf(id, english`The server is being stopped.`));
    this.isStopping = true;
    this.own.close();
  }

  toServer(held: HeldFrame, heldMs?: number): void {
    const { frame } = held;
    const recorded = this.pipeline.recordFrame('client', frame, { heldMs });
    for (const message of frame.messages) {
      const cancelled = idCancelledBy(message);
      if (kindOf(message) === 'request') this.inFlight.add({ message, seq: recorded.seq, held });
      if (cancelled === undefined) continue;
      this.inFlight.take(cancelled);
      this.streams.delete(cancelled);
    }
    this.undelivered.set(frame, recorded.seq);
    this.pipeline.pass(
      recorded,
      (delivered) => {
        if (!this.undelivered.delete(frame)) return;
        if (delivered.to === 'server') this.run.write(delivered.frame);
        else if (this.forget(frame)) this.host.write(delivered.frame);
      },
      () => {
        if (this.undelivered.delete(frame)) this.forget(frame);
      },
    );
  }

  /** Takes back the requests that wait at a breakpoint. This process never got them, so the next one can. */
  recallUndelivered(): Frame[] {
    const recalled = [...this.undelivered];
    this.undelivered.clear();
    for (const [, seq] of recalled) this.pipeline.emit('abandoned', seq);
    return recalled.map(([frame]) => frame).filter((frame) => this.forget(frame));
  }

  /** Stops waiting for requests that the process never got. Returns whether the host still awaits any. */
  private forget(frame: Frame): boolean {
    return requestsIn(frame).filter((request) => this.inFlight.take(idOf(request))).length > 0;
  }

  private fromServer(frame: Frame): void {
    if (frame.messages.length === 0) {
      if (!this.own.isNamedIn(frame.text.raw)) this.host.write(frame);
      return;
    }
    const only = onlyMessageIn(frame);
    if (only && this.own.take(only)) this.pipeline.recordFrame('server', frame);
    else if (only && this.isHiddenFromHost(only))
      this.pipeline.recordFrame('server', frame, { withheld: true });
    else this.toHost(this.pipeline.recordFrame('server', frame));
  }

  /** The host has had one acknowledgment for each stream, and must not see a restart end it. */
  private isHiddenFromHost(message: JsonObject): boolean {
    if (message.method === ACKNOWLEDGED) return !this.inFlight.has(streamIdOf(message));
    const ended = kindOf(message) === 'response' ? idOf(message) : idCancelledBy(message);
    return this.isStopping && ended !== undefined && this.streams.has(ended);
  }

  private toHost(recorded: RecordedFrame): void {
    const { messages } = recorded.frame;
    const [rewritten] = messages.map((message) => this.noteForHost(message));
    this.pipeline.pass(recorded, ({ frame, seq }) => {
      const isAsRecorded = frame === recorded.frame && messages.length === 1;
      if (rewritten && isAsRecorded) this.host.send(this.pipeline, rewritten, seq);
      else this.host.write(frame);
    });
  }

  /** Updates what is known of the session. Returns what to send in the message's place, if anything. */
  private noteForHost(message: JsonObject): JsonObject | undefined {
    const { session, serverRequests } = this.host;
    if (message.method === ACKNOWLEDGED) {
      const listen = this.inFlight.take(streamIdOf(message))?.message;
      if (methodOf(listen) !== LISTEN || !listen) return undefined;
      this.streams.set(idOf(listen), listen);
      session.noteStream(listen);
      return acknowledgingListChanges(message, listen);
    }
    const isResponse = kindOf(message) === 'response';
    // A server ends a stream with its response, or with a cancellation.
    const ended = isResponse ? idOf(message) : idCancelledBy(message);
    if (ended !== undefined && this.streams.delete(ended)) session.streams.delete(ended);
    if (!isResponse) return serverRequests.toHost(message);
    const request = this.inFlight.take(idOf(message))?.message;
    if (!request) return undefined;
    session.noteAnswer(request, message);
    return isHandshakeMethod(methodOf(request)) ? declaringListChanges(message) : undefined;
  }
}

function streamIdOf({ params }: JsonObject): string {
  return idOf({ id: at(params, '_meta', SUBSCRIPTION_ID) ?? null });
}
