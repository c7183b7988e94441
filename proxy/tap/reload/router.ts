import type { JsonObject } from '@/lib/json/value';
import { idCancelledBy } from '@/lib/protocol/cancellation';
import { INTERNAL_ERROR } from '@/lib/protocol/error-codes';
import { isDeclared, listKindOf } from '@/lib/protocol/lists';
import { kindOf } from '@/lib/protocol/message';
import { frameOf, type Frame } from '@/proxy/pipeline/frame';
import { HeldFrames, type HeldFrame } from './held-frames';
import type { HostSide } from './host-side';
import type { Waits } from './limits';
import type { Link } from './link';
import { INITIALIZED, methodOf, onlyMessageIn, requestsIn } from './messages';
import { emptyList, hasStandIn, responseTo, standInFor } from './stand-in';

type Phase =
  /** `capabilities` is set if the tap has made the handshake with this process. */
  | { name: 'serving'; capabilities: JsonObject | undefined }
  /** The old process is finishing its calls, or the new one is starting. */
  | { name: 'holding' }
  | { name: 'down'; reason: string };

interface Owner {
  /** The latest process, which may have ended. */
  link: () => Link;
  /** A request needs a process, and there is none. */
  onDemand: () => void;
  /** The error for a request that was held for too long. */
  slowStartText: () => string;
}

/** Decides for each of the host's frames whether to pass it on, hold it or answer it. */
export class Router {
  readonly held: HeldFrames;
  private phase: Phase = { name: 'holding' };

  constructor(
    private readonly host: HostSide,
    waits: Waits,
    private readonly owner: Owner,
  ) {
    this.held = new HeldFrames(waits, (held) => {
      this.answer(held, owner.slowStartText());
    });
  }

  /** Changes the phase. Unless that is `holding`, the held frames are passed on or answered. */
  enter(phase: Phase): void {
    this.phase = phase;
    if (phase.name === 'holding') return;
    for (const held of this.held.takeAll())
      if (phase.name === 'down') this.answer(held, phase.reason);
      else this.serve(held, phase.capabilities, heldMsOf(held));
  }

  route(frame: Frame): void {
    const { phase } = this;
    const held = { frame, since: performance.now() };
    const only = onlyMessageIn(frame);
    const cancelled = idCancelledBy(only);
    if (only && kindOf(only) === 'response') this.routeResponse(held, only);
    else if (cancelled !== undefined) this.routeCancellation(held, cancelled);
    else if (phase.name === 'serving') this.serve(held, phase.capabilities);
    else if (phase.name === 'down' && requestsIn(frame).every(hasStandIn))
      this.answer(held, phase.reason);
    else if (methodOf(only) === 'ping') this.answer(held, '');
    else {
      this.held.add(held);
      if (phase.name === 'down') this.owner.onDemand();
    }
  }

  /** Gives an error to the side that would wait for ever, because the host's message was discarded. */
  refuse(outline: JsonObject, reason: string): void {
    const refusal = { id: outline.id ?? null, error: { code: INTERNAL_ERROR, message: reason } };
    // The trace lacks the request, so it would show this answer as a stray one.
    if (kindOf(outline) === 'request') this.host.write(frameOf(refusal));
    if (kindOf(outline) !== 'response') return;
    const substitute = this.host.serverRequests.toServer(refusal) ?? refusal;
    if (substitute !== 'nothing') this.owner.link().send(substitute);
  }

  /** Records a frame that no process is given. Returns its `seq`. */
  withhold(held: HeldFrame): number {
    const keys = { withheld: true, heldMs: heldMsOf(held) };
    return this.owner.link().pipeline.recordFrame('client', held.frame, keys).seq;
  }

  private serve(held: HeldFrame, capabilities: JsonObject | undefined, heldMs?: number): void {
    const link = this.owner.link();
    const only = onlyMessageIn(held.frame);
    const kind = listKindOf(methodOf(only));
    const isGone =
      kind &&
      capabilities &&
      !isDeclared(kind, capabilities) &&
      isDeclared(kind, this.host.session.handshake?.capabilities);
    if (only && isGone)
      this.host.answer(link.pipeline, only, this.withhold(held), responseTo(only, emptyList(kind)));
    else if (capabilities && methodOf(only) === INITIALIZED) this.withhold(held);
    else link.toServer(held, heldMs);
  }

  /** A process may wait for a response in order to finish a call or its start, so none is held. */
  private routeResponse(held: HeldFrame, response: JsonObject): void {
    const substitute = this.host.serverRequests.toServer(response);
    if (substitute === undefined && this.phase.name !== 'down') {
      this.owner.link().toServer(held);
      return;
    }
    this.withhold(held);
    if (typeof substitute === 'object') this.owner.link().send(substitute);
  }

  private routeCancellation(held: HeldFrame, id: string): void {
    const link = this.owner.link();
    const request = this.held.withdraw(id);
    this.host.session.streams.delete(id);
    if (request) this.withhold(request);
    if (!request && (this.phase.name === 'serving' || link.isServing(id))) link.toServer(held);
    else this.withhold(held);
  }

  private answer(held: HeldFrame, reason: string): void {
    const { host } = this;
    const seq = this.withhold(held);
    for (const request of requestsIn(held.frame))
      host.answer(
        this.owner.link().pipeline,
        request,
        seq,
        standInFor(request, host.session, reason),
      );
  }
}

function heldMsOf({ since }: HeldFrame): number | undefined {
  return Math.round(performance.now() - since) || undefined;
}
