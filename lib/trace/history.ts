import type { HistoryView, RowWindow } from '@/lib/bridge/state';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { levelsShowing, LOG_METHOD } from '@/lib/protocol/logs';
import { idOf, kindOf } from '@/lib/protocol/message';
import { NumberColumn } from './columns';
import type { EventOf, Sender, TraceEvent } from './events';
import { label, statusOf, subjectOf, summaryOf } from './labels';
import { OpenRequests } from './open-requests';
import { OutputSchemas, type TimeLimited } from './output-schemas';
import { RowTable, type RowFields, type RowStatus } from './rows';

/** An event, with what its reader already knows of it. */
export interface Entry<Event = TraceEvent> {
  event: Event;
  position: number;
  /** Bytes on the wire. */
  size: number;
  /** A frame's parsed messages. */
  messages: readonly JsonObject[];
}

interface RunState {
  sentBy: Record<Sender, OpenRequests>;
  /** Rows by the `seq` of their HTTP request. */
  httpRows: Map<number, number>;
  outputSchemas: OutputSchemas;
  /** Then stdout carries no protocol, and the server may print what it likes. */
  overHttp?: boolean;
}

// An HTTP exchange's events follow its request closely, so only the latest need to be found.
const REMEMBERED_HTTP_REQUESTS = 4096;

/** Turns a trace's events, one at a time, into rows that pair each request with its answer. */
export class History {
  readonly rows = new RowTable();
  /** The rows of each view but the whole. */
  private readonly views = new Map<HistoryView, NumberColumn>();
  private readonly runs = new Map<number, RunState>();

  constructor(private readonly timeLimited: TimeLimited) {}

  /** Returns the row of an HTTP request, or of each message of a frame. */
  add(entry: Entry): number[] {
    const { event } = entry;
    switch (event.kind) {
      case 'frame':
        if (entry.messages.length === 0) this.addRow(entry, invalid(event.raw));
        return entry.messages.map((message) => this.addMessage({ ...entry, event }, message));
      case 'stdout':
      case 'stderr': {
        const isStray = event.kind === 'stdout' && !this.run(event.run).overHttp;
        const status = isStray ? 'problem' : 'none';
        const fields = { kind: event.kind, method: event.kind, name: label(event.raw) };
        this.include('output', this.addRow(entry, { ...fields, status }));
        break;
      }
      case 'lifecycle':
        this.addLifecycle({ ...entry, event });
        break;
      case 'http-request':
        return [this.addHttpRequest({ ...entry, event })];
      default:
        this.addHttpOutcome({ ...entry, event });
    }
    return [];
  }

  window(view: HistoryView, from: number | 'end', count: number): RowWindow {
    const subset = this.views.get(view);
    const total = view === 'all' ? this.rows.length : (subset?.length ?? 0);
    const start = from === 'end' ? Math.max(0, total - count) : Math.min(from, total);
    const rows = Array.from({ length: Math.min(count, total - start) }, (_, offset) =>
      this.rows.get(subset?.get(start + offset) ?? start + offset),
    );
    return { total, start, rows };
  }

  /** For a trace whose writer is gone: nothing that is still pending will be answered. */
  endAllRuns(): void {
    for (const run of this.runs.keys()) this.endRun(run);
  }

  private addMessage(entry: Entry<EventOf<'frame'>>, message: JsonObject): number {
    const { event } = entry;
    const kind = kindOf(message);
    if (kind === 'response') return this.addResponse(entry, message);
    if (kind === 'invalid') return this.addRow(entry, invalid(event.raw));

    const [id, method] = [idOf(message), label(stringAt(message, 'method') ?? '')];
    const status = kind === 'request' ? 'pending' : 'none';
    const row = this.addFrameRow(entry, {
      kind,
      id: label(id),
      method,
      name: subjectOf(message),
      status,
    });
    if (method === LOG_METHOD)
      for (const level of levelsShowing(message.params)) this.include(level, row);
    const open = this.run(event.run).sentBy[event.from];
    const tool = method === 'tools/call' ? stringAt(message, 'params', 'name') : undefined;
    if (kind === 'request') open.add({ row, seq: event.seq, id, method, tool, http: event.http });
    else open.noteNotification();
    return row;
  }

  private addResponse(entry: Entry<EventOf<'frame'>>, response: JsonObject): number {
    const { event } = entry;
    const asker = event.from === 'server' ? 'client' : 'server';
    const request = this.run(event.run).sentBy[asker].take(response, event.http);
    const id = idOf(response);
    if (!request || request.abandoned) {
      return this.addFrameRow(entry, {
        kind: 'response',
        id: label(id),
        method: request?.method ?? 'response',
        name: request ? 'came too late' : 'no open request has this id',
        status: request ? 'none' : 'problem',
      });
    }
    const { result } = response;
    const { outputSchemas } = this.run(event.run);
    if (request.method === 'tools/list') outputSchemas.noteList(result);
    const status = statusOf(response);
    const isFaulty =
      status === 'ok' &&
      (id !== request.id ||
        (request.tool !== undefined && outputSchemas.isBrokenBy(request.tool, result)));
    this.settle(request.row, isFaulty ? 'problem' : status, entry);
    this.rows.update(request.row, { size: entry.size, name: summaryOf(request.method, result) });
    return request.row;
  }

  /** A frame that an HTTP request carried takes over that request's row. */
  private addFrameRow(entry: Entry<EventOf<'frame'>>, fields: Partial<RowFields>): number {
    const { event, position, size } = entry;
    const row = event.from === 'client' ? this.httpRow(event) : undefined;
    if (row === undefined || this.rows.field(row, 'kind') !== 'http')
      return this.addRow(entry, fields);
    this.rows.update(row, { event: position, size, ...fields });
    return row;
  }

  private addHttpRequest(entry: Entry<EventOf<'http-request'>>): number {
    const { event, position } = entry;
    const { httpRows } = this.run(event.run);
    const fields = {
      method: label(`HTTP ${event.method}`),
      name: label(event.url.replace(/^\w+:\/\/[^/]*/, '')),
    };
    const row = this.addRow(entry, {
      kind: 'http',
      status: 'pending',
      httpRequest: position,
      ...fields,
    });
    httpRows.set(event.seq, row);
    for (const oldest of httpRows.keys()) {
      if (httpRows.size <= REMEMBERED_HTTP_REQUESTS) break;
      httpRows.delete(oldest);
    }
    return row;
  }

  private addHttpOutcome(
    entry: Entry<EventOf<'http-response' | 'http-body' | 'http-error'>>,
  ): void {
    const { event, position } = entry;
    const row = this.httpRow(event);
    if (event.kind === 'http-body' && event.sse) {
      // An event with no data only marks a place from which the stream can resume.
      const fields = {
        method: label(`SSE ${event.sse.event ?? 'message'}`),
        name: label(event.raw),
      };
      if (event.raw !== '') this.addRow(entry, { kind: 'http', ...fields });
      return;
    }
    if (row === undefined) return;
    if (event.kind !== 'http-response') this.rows.update(row, { httpBody: position });
    else this.rows.update(row, { httpResponse: position });
    if (event.kind === 'http-body') return;

    const status = event.kind === 'http-error' ? 'failed' : httpStatus(event.status);
    const kind = this.rows.field(row, 'kind');
    if (kind === 'http' && this.rows.field(row, 'status') === 'pending') {
      this.rows.update(row, { status, duration: this.elapsed(row, event) });
    } else if (kind === 'notification' && status !== 'ok') {
      this.rows.update(row, { status });
    } else if (kind === 'request' && status === 'redirected') {
      // The request is sent again, and the new row gets the answer.
      const open = this.run(event.run).sentBy.client;
      const request = open.all().find((candidate) => candidate.row === row);
      if (request) open.remove(request);
      this.rows.update(row, { status, duration: this.elapsed(row, event) });
    }
  }

  private addLifecycle(entry: Entry<EventOf<'lifecycle'>>): void {
    const { event } = entry;
    const addDivider = (method: string, name: string, status: RowStatus): void => {
      this.include(
        'output',
        this.addRow(entry, { kind: 'lifecycle', method, name: label(name), status }),
      );
    };
    if (event.phase === 'start') {
      this.run(event.run).overHttp = event.url !== undefined;
      if (event.saved) addDivider('Restarted', `${event.saved.join(', ')} saved`, 'none');
      else addDivider('Started', event.target, 'none');
    } else if (event.phase === 'end') {
      this.endRun(event.run, entry);
      if (event.diagnosis) addDivider('Failed', event.diagnosis.cause, 'failed');
      else addDivider('Disconnected', '', 'none');
    } else if (event.phase === 'abandoned') {
      const open = this.run(event.run).sentBy.client.all();
      const request = open.find(({ seq }) => seq === event.request);
      if (!request) return;
      request.abandoned = true;
      this.settle(request.row, event.reason, entry);
    }
  }

  private endRun(run: number, cause?: Entry): void {
    const { sentBy, httpRows } = this.run(run);
    const requests = [...sentBy.client.all(), ...sentBy.server.all()];
    for (const row of [...requests.map((request) => request.row), ...httpRows.values()]) {
      if (this.rows.field(row, 'status') !== 'pending') continue;
      if (cause) this.settle(row, 'unanswered', cause);
      else this.rows.update(row, { status: 'unanswered' });
    }
    this.runs.delete(run);
  }

  private settle(row: number, status: RowStatus, { event, position }: Entry): void {
    this.rows.update(row, { status, answer: position, duration: this.elapsed(row, event) });
  }

  private elapsed(row: number, until: TraceEvent): number {
    return Math.max(0, until.time - this.rows.field(row, 'time'));
  }

  private addRow({ event, position, size }: Entry, fields: Partial<RowFields>): number {
    const row = this.rows.add({
      from: event.from,
      time: event.time,
      event: position,
      size,
      ...fields,
    });
    if (event.kind !== 'stderr') this.include('quiet', row);
    return row;
  }

  private include(view: HistoryView, row: number): void {
    const rows = this.views.get(view) ?? new NumberColumn(Uint32Array);
    if (rows.push(row) === 0) this.views.set(view, rows);
  }

  private httpRow({ run, http }: { run: number; http?: number }): number | undefined {
    return http === undefined ? undefined : this.run(run).httpRows.get(http);
  }

  private run(run: number): RunState {
    let state = this.runs.get(run);
    if (!state) {
      const sentBy = {
        client: new OpenRequests(),
        server: new OpenRequests(),
        inspector: new OpenRequests(),
      };
      this.runs.set(
        run,
        (state = {
          sentBy,
          httpRows: new Map(),
          outputSchemas: new OutputSchemas(this.timeLimited),
        }),
      );
    }
    return state;
  }
}

function invalid(raw: string): Partial<RowFields> {
  return { kind: 'invalid', method: 'not JSON-RPC', name: label(raw), status: 'problem' };
}

function httpStatus(code: number): RowStatus {
  if (code < 300) return 'ok';
  return code < 400 ? 'redirected' : 'error';
}
