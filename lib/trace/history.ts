import type { HistoryView, RowWindow } from '@/lib/bridge/state';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { ProblemLog } from '@/lib/problems/problem-log';
import { RunJudge } from '@/lib/problems/run-judge';
import type { TimeLimited } from '@/lib/problems/tool-results';
import { levelsShowing, LOG_METHOD } from '@/lib/protocol/logs';
import { idOf, isErrorResponse, kindOf } from '@/lib/protocol/message';
import { Recent } from '@/lib/recent';
import { RULES } from '@/lib/rules/table';
import { NumberColumn } from './columns';
import type { Entry, EventOf, Sender, TraceEvent } from './events';
import { label, statusOf, subjectOf, summaryOf } from './labels';
import { OpenRequests, type OpenRequest } from './open-requests';
import { RowTable, type Row, type RowFields, type RowStatus } from './rows';

interface RunState {
  sentBy: Record<Sender, OpenRequests>;
  /** Rows by the `seq` of their HTTP request. */
  httpRows: Map<number, number>;
  judge: RunJudge;
  /** The row of the client's latest frame, if that was no JSON-RPC. It may yet be refused. */
  unreadable?: number;
}

// An HTTP exchange's events follow its request closely, so only the latest need to be found.
const REMEMBERED_HTTP_REQUESTS = 4096;

/** Turns a trace's events, one at a time, into rows that pair each request with its answer. */
export class History {
  readonly rows = new RowTable();
  readonly problems = new ProblemLog((row) => this.rows.changed.push(row));
  /** The rows of each view but the whole. */
  private readonly views = new Map<HistoryView, NumberColumn>();
  private readonly runs = new Map<number, RunState>();

  constructor(private readonly timeLimited: TimeLimited) {}

  /** Returns the event's row, or that of each message of a frame. */
  add(entry: Entry): number[] {
    const { event, messages } = entry;
    const { judge } = this.run(event.run);
    if (event.kind !== 'frame' || messages.length === 0) {
      const row = this.addEvent(entry);
      judge.event(entry, row);
      return row === undefined ? [] : [row];
    }
    const rows = messages.map((message) => this.addMessage({ ...entry, event }, message));
    judge.event(entry, rows[0]);
    return rows;
  }

  /** A row as it is shown: one that breaks the specification is never "ok". */
  row(index: number): Row {
    const severity = this.problems.severityOf(index);
    return { ...this.rows.get(index), severity, status: this.statusAt(index) };
  }

  statusAt(index: number): RowStatus {
    const status = this.rows.field(index, 'status');
    const isFine = status === 'ok' || status === 'none';
    return isFine && this.problems.severityOf(index) === 'error' ? 'problem' : status;
  }

  window(view: HistoryView, from: number | 'end', count: number): RowWindow {
    const subset = this.views.get(view);
    const total = view === 'all' ? this.rows.length : (subset?.length ?? 0);
    const start = from === 'end' ? Math.max(0, total - count) : Math.min(from, total);
    const rows = Array.from({ length: Math.min(count, total - start) }, (_, offset) =>
      this.row(subset?.get(start + offset) ?? start + offset),
    );
    return { total, start, rows };
  }

  /** For a trace whose writer is gone: nothing that is still pending will be answered. */
  endAllRuns(): void {
    for (const run of this.runs.keys()) this.endRun(run);
  }

  private addEvent(entry: Entry): number | undefined {
    const { event } = entry;
    switch (event.kind) {
      case 'frame':
        return this.addInvalid({ ...entry, event });
      case 'stdout':
      case 'stderr': {
        const fields = { kind: event.kind, method: event.kind, name: label(event.raw) };
        return this.include('output', this.addRow(entry, fields));
      }
      case 'lifecycle':
        this.addLifecycle({ ...entry, event });
        return undefined;
      case 'http-request':
        return this.addHttpRequest({ ...entry, event });
      default:
        return this.addHttpOutcome({ ...entry, event });
    }
  }

  private addMessage(entry: Entry<EventOf<'frame'>>, message: JsonObject): number {
    const { event } = entry;
    const { sentBy, judge } = this.run(event.run);
    const kind = kindOf(message);
    const isResponse = kind === 'response';
    const asked = sentBy[event.from === 'server' ? 'client' : 'server'];
    const request = isResponse ? asked.take(message, event.http) : undefined;
    const isRepeat = isResponse && !request && asked.wasAnswered(idOf(message));
    let row: number;
    if (isResponse) row = this.addResponse(entry, message, request);
    else if (kind === 'invalid') row = this.addInvalid(entry);
    else row = this.addInitiative(entry, message, kind);
    judge.message({ event, message, kind, request, isRepeat }, row);
    return row;
  }

  private addInvalid(entry: Entry<EventOf<'frame'>>): number {
    const { run, from, raw } = entry.event;
    const row = this.addFrameRow(entry, {
      kind: 'invalid',
      method: 'not JSON-RPC',
      name: label(raw),
      status: 'none',
    });
    this.run(run).sentBy[from].noteNotification();
    if (from === 'client') this.run(run).unreadable = row;
    return row;
  }

  private addInitiative(
    entry: Entry<EventOf<'frame'>>,
    message: JsonObject,
    kind: 'request' | 'notification',
  ): number {
    const { run, from, seq, http } = entry.event;
    const { params } = message;
    const [id, method] = [idOf(message), label(stringAt(message, 'method') ?? '')];
    const status = kind === 'request' ? 'pending' : 'none';
    const row = this.addFrameRow(entry, {
      kind,
      id: label(id),
      method,
      name: subjectOf(message),
      status,
    });
    if (method === LOG_METHOD) for (const level of levelsShowing(params)) this.include(level, row);
    const state = this.run(run);
    if (from === 'client') state.unreadable = undefined;
    if (kind === 'request') state.sentBy[from].add({ row, seq, id, method, params, http });
    else state.sentBy[from].noteNotification();
    return row;
  }

  private addResponse(
    entry: Entry<EventOf<'frame'>>,
    response: JsonObject,
    request: OpenRequest | undefined,
  ): number {
    const state = this.run(entry.event.run);
    const isRefusal = !request && entry.event.from === 'server' && isErrorResponse(response);
    const row = isRefusal ? state.unreadable : request?.row;
    if (isRefusal) state.unreadable = undefined;
    if (row === undefined || request?.abandoned) {
      return this.addFrameRow(entry, {
        kind: 'response',
        id: label(idOf(response)),
        method: request?.method ?? 'response',
        name: request ? 'came too late' : 'no open request has this id',
        status: isErrorResponse(response) ? 'error' : 'none',
      });
    }
    this.settle(row, statusOf(response), entry);
    this.rows.update(row, {
      size: entry.size,
      name: request && summaryOf(request.method, response.result),
    });
    return row;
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
    return row;
  }

  private addHttpOutcome(
    entry: Entry<EventOf<'http-response' | 'http-body' | 'http-error'>>,
  ): number | undefined {
    const { event, position } = entry;
    const row = this.httpRow(event);
    if (event.kind === 'http-body' && event.sse) {
      // An event with no data only marks a place from which the stream can resume.
      const fields = {
        method: label(`SSE ${event.sse.event ?? 'message'}`),
        name: label(event.raw),
      };
      return event.raw === '' ? undefined : this.addRow(entry, { kind: 'http', ...fields });
    }
    if (row === undefined) return undefined;
    if (event.kind !== 'http-response') this.rows.update(row, { httpBody: position });
    else this.rows.update(row, { httpResponse: position });
    if (event.kind === 'http-body') return row;

    const status = event.kind === 'http-error' ? 'failed' : httpStatus(event.status);
    const kind = this.rows.field(row, 'kind');
    if (kind === 'http' && this.rows.field(row, 'status') === 'pending') {
      this.rows.update(row, { status, duration: this.elapsed(row, event) });
    } else if ((kind === 'notification' || kind === 'invalid') && status !== 'ok') {
      this.rows.update(row, { status });
    } else if (kind === 'request' && status === 'redirected') {
      // The request is sent again, and the new row gets the answer.
      const open = this.run(event.run).sentBy.client;
      const request = open.all().find((candidate) => candidate.row === row);
      if (request) open.remove(request);
      this.rows.update(row, { status, duration: this.elapsed(row, event) });
    }
    return row;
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
      this.run(event.run).judge.unanswered(request, event);
    }
  }

  private endRun(run: number, cause?: Entry<EventOf<'lifecycle'>>): void {
    const { sentBy, httpRows, judge } = this.run(run);
    for (const request of sentBy.client.all())
      if (cause && !request.abandoned) judge.unanswered(request, cause.event);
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
    return this.rows.add({ from: event.from, time: event.time, event: position, size, ...fields });
  }

  private include(view: HistoryView, row: number): number {
    const rows = this.views.get(view) ?? new NumberColumn(Uint32Array);
    if (rows.push(row) === 0) this.views.set(view, rows);
    return row;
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
      const judge = new RunJudge(RULES, this.problems, this.timeLimited);
      state = { sentBy, judge, httpRows: new Recent(REMEMBERED_HTTP_REQUESTS) };
      this.runs.set(run, state);
    }
    return state;
  }
}

function httpStatus(code: number): RowStatus {
  if (code < 300) return 'ok';
  return code < 400 ? 'redirected' : 'error';
}
