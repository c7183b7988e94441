import type { JsonObject } from '@/lib/json/value';
import { RecentMap } from '@/lib/recent-map';
import type { Entry, EventOf, Interception } from '@/lib/trace/events';
import type { OpenRequest, OpenRequests } from './open-requests';
import type { RowTable } from './rows';
import type { RunObserver } from './run-observer';

const REMEMBERED_FRAMES = 10_000;
const ALTERING: Interception['action'][] = ['edited', 'answered', 'dropped'];
const DELIVERING: Interception['action'][] = ['passed', 'released', 'edited'];

/** Notes on a request's row what breakpoints and standing rules did to it, or to its response. */
export class InterceptedRows {
  /** The intercepted requests, by the `seq` of their own frame and of their response's. */
  private readonly bySeq = new RecentMap<number, OpenRequest>(REMEMBERED_FRAMES);
  private latestResponse: { seq: number; request: OpenRequest } | undefined;

  constructor(
    private readonly rows: RowTable,
    private readonly open: OpenRequests,
    private readonly observers: RunObserver[],
  ) {}

  /** A response is intercepted as soon as it is recorded, so only the latest has to be kept. */
  noteResponse(seq: number, request: OpenRequest): void {
    this.latestResponse = { seq, request };
  }

  add({ event, position }: Entry<EventOf<'intercept'>>): number | undefined {
    const { side, action, byRule } = event;
    const response = this.latestResponse?.request.seq === event.request && this.latestResponse;
    if (response) this.bySeq.set(response.seq, response.request);
    const request = response
      ? response.request
      : (this.open.sentAt(event.request) ?? this.bySeq.get(event.request));
    if (!request) return undefined;

    this.bySeq.set(request.seq, request);
    request.wasIntercepted = true;
    request.isWithheld = side === 'request' && !DELIVERING.includes(action);
    const { row } = request;
    const earlier = this.rows.interceptions.get(row) ?? [];
    this.rows.interceptions.set(row, [...earlier, { side, action, byRule, event: position }]);
    this.rows.changed.push(row);
    if (ALTERING.includes(action))
      for (const observer of this.observers) observer.altered?.(request);
    return row;
  }

  /** Takes a frame that replaced another. Returns its request's row, if a breakpoint made it. */
  addDelivered(
    { event, position }: Entry<EventOf<'frame'>>,
    message: JsonObject,
  ): number | undefined {
    const request = this.bySeq.get(event.parent ?? -1);
    const latest = request && this.rows.interceptions.get(request.row)?.at(-1);
    if (!latest || !ALTERING.includes(latest.action)) return undefined;
    latest.delivered = position;
    // The server's response is judged by the request that the server got.
    if (latest.side === 'request') request.params = message.params;
    this.rows.changed.push(request.row);
    return request.row;
  }
}
