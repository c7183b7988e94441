import type { Diagnosis } from '@/lib/diagnosis';
import { objectAt, stringAt } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { readOffers, readServerInfo } from '@/lib/protocol/server-info';
import type { EventOf, PhaseOf } from '@/lib/trace/events';
import { CallsBySubject } from './calls';
import { RunCalls } from './run-calls';
import type { PairedMessage, RunObserver } from './run-observer';
import { isHandshakeMethod, versionAcceptedBy, type RunState } from './run-state';
import { ServerLists } from './server-lists';
import type { Handshake, ResponseRef } from './state';

/**
 * The server, its lists and the calls to it, as a trace shows them. It is derived from the events
 * alone, so it is the same for a live connection, a tap and a file that is opened later.
 */
export class SessionModel {
  /** Called when anything but the calls has changed. */
  onChange: () => void = () => undefined;
  /** The start of the latest run. */
  start: PhaseOf<'start'> | undefined;
  /** What the two sides of the latest run have agreed on. */
  agreed: Pick<RunState, 'version' | 'clientCapabilities'> | undefined;
  /** Why the latest run failed. */
  diagnosis: Diagnosis | undefined;
  /** The latest handshake that the server answered with a result. */
  handshake: Handshake | undefined;
  clientName: string | undefined;
  /** The pages of tools as they were before the latest restart. */
  earlierTools: ResponseRef[] = [];
  readonly lists = new ServerLists(() => {
    this.onChange();
  });
  readonly calls = new CallsBySubject();

  /** The observers that add a run to the model. `run` must be shown each event before they are. */
  observersOf(run: RunState): RunObserver[] {
    // Once our client is connected, a `server/discover` is a ping and no new handshake.
    let isConnected = false;
    const observer: RunObserver = {
      message: (paired) => {
        // The user's own answer says nothing about the server.
        if (paired.event.from === 'inspector' && paired.request?.wasIntercepted) return;
        if (!isConnected) this.readHandshake(paired, run);
        this.lists.message(paired);
      },
      event: ({ event }) => {
        if (event.kind !== 'lifecycle') return;
        if (event.phase === 'start') this.agreed = run;
        isConnected ||= event.phase === 'connected';
        this.readLifecycle(event);
      },
      unanswered: (request, event) => {
        if (!request.isWithheld) this.lists.unanswered(request, event);
      },
    };
    return [observer, new RunCalls(run, this.calls)];
  }

  private readLifecycle(event: EventOf<'lifecycle'>): void {
    if (event.phase === 'start') [this.start, this.diagnosis] = [event, undefined];
    else if (event.phase === 'end') this.diagnosis = event.diagnosis ?? this.diagnosis;
    else if (event.phase === 'connected') {
      this.earlierTools = this.lists.latest.tools.pages;
      this.handshake &&= { ...this.handshake, transport: event.transport };
    } else return;
    this.onChange();
  }

  private readHandshake(paired: PairedMessage, { transport }: RunState): void {
    const { event, position, message, id, request } = paired;
    const { params, result } = message;
    const clientName =
      stringAt(params, 'clientInfo', 'name') ?? stringAt(params, '_meta', ENVELOPE.client, 'name');
    if (event.from === 'client' && clientName !== undefined && clientName !== this.clientName) {
      this.clientName = clientName;
      this.onChange();
    }
    // A modern client need not ask who the server is, because each result says so.
    if (!request || (this.handshake && !isHandshakeMethod(request.method))) return;
    const protocolVersion = versionAcceptedBy(paired);
    if (protocolVersion === undefined) return;
    const { identity, capabilities } = readServerInfo(result);
    this.handshake = {
      response: { event: position, id },
      transport,
      protocolVersion,
      serverName: stringAt(identity, 'name'),
      serverVersion: stringAt(identity, 'version'),
      offers: readOffers(capabilities),
    };
    this.lists.clearUndeclared(objectAt(result, 'capabilities'));
    this.onChange();
  }
}
