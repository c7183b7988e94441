import { msg } from '@/lib/i18n/text';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { levelsShowing, LOG_METHOD } from '@/lib/protocol/logs';
import { idOf, isErrorResponse, kindOf } from '@/lib/protocol/message';
import type { Entry, EventOf, ViewEvent } from '@/lib/trace/events';
import { argumentPreview } from './argument-preview';
import { HttpRows } from './http-rows';
import { InterceptedRows } from './intercepted-rows';
import { failureOf, label, statusOf, topicOf, summaryOf } from './labels';
import { OpenRequests, type OpenRequest } from './open-requests';
import { inOwnWords } from './own-words';
import type { OwnWords, RowFields, RowStatus, RowTable, HistoryView } from './rows';
import type { RunObserver } from './run-observer';

type Frame = Entry<EventOf<'frame'>>;
type Lifecycle = Entry<EventOf<'lifecycle'>>;

const BY_TAP = msg`sent by the tap`;

/** Turns one run's events, one at a time, into rows that pair each request with its answer. */
export class RunRows {
  private readonly sentBy = { client: new OpenRequests(), server: new OpenRequests() };
  private readonly http: HttpRows;
  private readonly intercepted: InterceptedRows;
  /** The row of the client's latest frame, if that was not JSON-RPC. An error may answer it. */
  private unreadable: number | undefined;

  constructor(
    private readonly rows: RowTable,
    private readonly observers: RunObserver[],
    private readonly include: (view: HistoryView, row: number) => void,
  ) {
    this.http = new HttpRows(rows, this.sentBy.client);
    this.intercepted = new InterceptedRows(rows, this.sentBy.client, observers);
  }

  get isIdle(): boolean {
    return this.sentBy.client.isEmpty && this.sentBy.server.isEmpty;
  }

  add(entry: Entry): number[] {
    // Only a frame has messages.
    const { messages } = entry;
    const rows = messages.map((message) => this.addMessage(entry as Frame, message));
    const lone = messages.length === 0 ? this.addEvent(entry) : undefined;
    if (lone !== undefined) rows.push(lone);
    for (const observer of this.observers) observer.event(entry, rows[0]);
    return rows;
  }

  /** Shows the observers an event of a view, which has its row already. */
  showView(event: ViewEvent, row: number): void {
    for (const observer of this.observers) observer.view?.(event, row);
  }

  /** For a run that stops with or without an `end` event: nothing pending will be answered. */
  end(): void {
    this.settleAll();
    for (const observer of this.observers) observer.end?.();
  }

  private settleAll(cause?: Lifecycle): void {
    const { client, server } = this.sentBy;
    for (const request of client.all())
      if (cause && !request.abandoned) this.tellUnanswered(request, cause);
    const requests = [...client.all(), ...server.all()];
    for (const row of [...requests.map((request) => request.row), ...this.http.bySeq.values()]) {
      if (this.rows.field(row, 'status') !== 'pending') continue;
      if (cause) this.settle(row, 'unanswered', cause);
      else this.rows.update(row, { status: 'unanswered' });
    }
  }

  private addEvent(entry: Entry): number | undefined {
    const { event } = entry;
    switch (event.kind) {
      case 'frame':
        return this.addInvalid({ ...entry, event });
      case 'stdout':
      case 'stderr':
        return this.addOutput(entry, {
          kind: event.kind,
          method: event.kind,
          name: label(event.raw),
        });
      case 'lifecycle':
        return this.addLifecycle({ ...entry, event });
      case 'intercept':
        return this.intercepted.add({ ...entry, event });
      case 'http-request':
        return this.http.addRequest({ ...entry, event });
      case 'http-response':
      case 'http-body':
      case 'http-error':
        return this.http.addOutcome({ ...entry, event });
      // Conversations and views outlast runs, so `ModelRows` and `ViewRows` have their rows.
      case 'chat':
      case 'model-request':
      case 'model-response':
      case 'model-chunk':
      case 'model-end':
      case 'view-open':
      case 'view-message':
      case 'view-report':
      case 'view-close':
        return undefined;
      default:
        return event satisfies never;
    }
  }

  private addMessage(entry: Frame, message: JsonObject): number {
    const { event, position } = entry;
    const kind = kindOf(message);
    const id = idOf(message);
    const isResponse = kind === 'response';
    const asked = this.sentBy[event.from === 'client' ? 'server' : 'client'];
    // A pipeline step either answers the request that is its frame's parent, or replaces that parent.
    if (event.from === 'inspector' && !(isResponse && asked.sentAt(event.parent ?? -1)))
      return this.intercepted.addDelivered(entry, message) ?? this.addReplacement(entry, message);
    // A response that a tap kept from the server was meant for an earlier process, or has another id.
    const mayPair = isResponse && !(event.from === 'client' && event.withheld);
    const request = mayPair ? asked.take(id, message, event.http) : undefined;
    const isRepeat = mayPair && !request && asked.wasAnswered(id);
    if (request && event.from === 'server') this.intercepted.noteResponse(event.seq, request);
    let row: number;
    if (isResponse) row = this.addResponse(entry, message, request);
    else if (kind === 'invalid') row = this.addInvalid(entry);
    else row = this.addRequestOrNotification(entry, message, kind, id);
    const paired = { event, position, message, kind, id, request, isRepeat };
    for (const observer of this.observers) observer.message(paired, row);
    return row;
  }

  /** The original is the one that is paired and judged, so its replacement gets only a row. */
  private addReplacement(entry: Frame, message: JsonObject): number {
    return this.rows.add(entry, {
      kind: kindOf(message),
      id: label(idOf(message)),
      method: label(stringAt(message.method) ?? 'response'),
      ...inOwnWords({
        name: isUnprompted(entry.event) ? BY_TAP : msg`delivered in place of the original`,
      }),
    });
  }

  private requestsOfSender({ event }: Frame): OpenRequests {
    return this.sentBy[event.from === 'client' ? 'client' : 'server'];
  }

  private addInvalid(entry: Frame): number {
    const { from, raw } = entry.event;
    const row = this.addFrameRow(entry, {
      kind: 'invalid',
      method: 'not JSON-RPC',
      name: label(raw),
      status: 'none',
    });
    this.requestsOfSender(entry).noteOtherFrame();
    if (from === 'client') this.unreadable = row;
    return row;
  }

  private addRequestOrNotification(
    entry: Frame,
    message: JsonObject,
    kind: 'request' | 'notification',
    id: string,
  ): number {
    const { from, seq, http, subject } = entry.event;
    const { params } = message;
    const method = label(stringAt(message.method) ?? '');
    const status = kind === 'request' ? 'pending' : 'none';
    const row = this.addFrameRow(entry, {
      kind,
      id: label(id),
      method,
      name: topicOf(message),
      args: argumentPreview(params),
      status,
      ...(entry.event.byTap && inOwnWords({ args: BY_TAP })),
    });
    if (method === LOG_METHOD) for (const level of levelsShowing(params)) this.include(level, row);
    if (from === 'client') this.unreadable = undefined;
    if (method === 'notifications/cancelled') this.cancel(entry, params);
    if (kind === 'request')
      this.requestsOfSender(entry).add({ row, seq, id, method, params, http, subject });
    else this.requestsOfSender(entry).noteOtherFrame();
    return row;
  }

  /** A host's or a server's cancellation is known only by its notification. */
  private cancel(entry: Frame, params: Json | undefined): void {
    const id = idOf({ id: at(params, 'requestId') ?? null });
    const request = this.requestsOfSender(entry).awaitedWith(id);
    if (!request) return;
    request.abandoned = true;
    this.rows.update(request.row, {
      status: 'cancelled',
      duration: this.rows.elapsed(request.row, entry.event),
    });
    for (const observer of this.observers) observer.cancelled?.(request);
  }

  private addResponse(
    entry: Frame,
    response: JsonObject,
    request: OpenRequest | undefined,
  ): number {
    this.requestsOfSender(entry).noteOtherFrame();
    const isRefusal = !request && entry.event.from === 'server' && isErrorResponse(response);
    const row = isRefusal ? this.unreadable : request?.row;
    if (isRefusal) this.unreadable = undefined;
    if (row === undefined || request?.abandoned) {
      return this.addFrameRow(entry, {
        kind: 'response',
        id: label(idOf(response)),
        method: request?.method ?? 'response',
        ...inOwnWords({ name: whyUnpaired(entry.event, request) }),
        status: isErrorResponse(response) ? 'error' : 'none',
        ...failureOf(response),
      });
    }
    const status = statusOf(response);
    this.settle(row, status, entry, entry.size);
    const summary = request && summaryOf(request.method, response.result);
    if (summary) this.rows.update(row, inOwnWords({ name: summary }));
    if (status !== 'ok') this.rows.update(row, failureOf(response));
    return row;
  }

  /** A frame that an HTTP request carried takes over that request's row. */
  private addFrameRow(entry: Frame, fields: Partial<RowFields>): number {
    const { event, position, size } = entry;
    const row = event.from === 'client' ? this.http.bySeq.get(event.http) : undefined;
    if (row === undefined || this.rows.field(row, 'kind') !== 'http')
      return this.rows.add(entry, fields);
    this.rows.update(row, { event: position, size, ...fields });
    return row;
  }

  /** Returns the row of its divider, if it has one. */
  private addLifecycle(entry: Lifecycle): number | undefined {
    const { event } = entry;
    const addDivider = (words: OwnWords, fields?: Partial<RowFields>): number =>
      this.addOutput(entry, { kind: 'lifecycle', status: 'none', ...inOwnWords(words), ...fields });
    if (event.phase === 'start')
      return event.saved
        ? addDivider({ method: msg`Restarted`, name: msg`${event.saved.join(', ')} saved` })
        : addDivider({ method: msg`Started` }, { name: label(event.target) });
    if (event.phase === 'end') {
      this.settleAll(entry);
      return event.diagnosis
        ? addDivider({ method: msg`Failed`, name: event.diagnosis.cause }, { status: 'failed' })
        : addDivider({ method: event.forReload ? msg`Stopped` : msg`Disconnected` });
    }
    if (event.phase !== 'abandoned') return undefined;
    const redirected = this.http.redirected.get(event.request);
    const request = redirected ?? this.sentBy.client.sentAt(event.request);
    if (!request) return undefined;
    request.abandoned = true;
    this.settle(request.row, redirected ? 'redirected' : event.reason, entry);
    this.tellUnanswered(request, entry);
    return undefined;
  }

  private tellUnanswered(request: OpenRequest, { event }: Lifecycle): void {
    for (const observer of this.observers) observer.unanswered?.(request, event);
  }

  /** A row that Server output shows too. */
  private addOutput(entry: Entry, fields: Partial<RowFields>): number {
    const row = this.rows.add(entry, fields);
    this.include('output', row);
    return row;
  }

  private settle(row: number, status: RowStatus, { event, position }: Entry, size?: number): void {
    const duration = this.rows.elapsed(row, event);
    this.rows.update(row, { status, answer: position, duration, size });
  }
}

/** Whether a reloading tap sent the frame by itself, and not in place of another. */
function isUnprompted({ byTap, parent }: EventOf<'frame'>): boolean {
  return byTap === true && parent === undefined;
}

function whyUnpaired({ withheld }: EventOf<'frame'>, request: OpenRequest | undefined): string {
  if (withheld) return msg`not passed on`;
  return request ? msg`came too late` : msg`no open request has this id`;
}
