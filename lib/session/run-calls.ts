import type { Diagnosis } from '@/lib/diagnosis';
import { at, jsonEqual, numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { hasEnvelope } from '@/lib/protocol/envelope';
import { progressTokenOf } from '@/lib/protocol/progress';
import { createdTask, isFinished, needsInput, readTask } from '@/lib/protocol/tasks';
import { RecentMap } from '@/lib/recent-map';
import type { Entry, EventOf } from '@/lib/trace/events';
import { CONSOLE_SUBJECT, subjectNamedBy, type CallRecord, type CallsBySubject } from './calls';
import type { OpenRequest } from './open-requests';
import { PendingMap } from './pending-map';
import type { PairedMessage, RunObserver } from './run-observer';
import type { RunState } from './run-state';

const REMEMBERED_TASKS = 1000;

interface Running {
  progressToken: string | undefined;
  /** Set between two requests: the answer after which the call goes on. */
  interim?: Json;
}

/** Groups the requests of one run into calls: a first request, then any rounds of input or a task. */
export class RunCalls implements RunObserver {
  private readonly running = new PendingMap<CallRecord, Running>();
  private readonly byLastRow = new PendingMap<number | undefined, CallRecord>();
  private readonly byProgressToken = new PendingMap<string | undefined, CallRecord>();
  private readonly byTask = new RecentMap<string | undefined, CallRecord>(REMEMBERED_TASKS);

  constructor(
    private readonly run: RunState,
    private readonly calls: CallsBySubject,
  ) {}

  message({ event, message, kind, request }: PairedMessage, row: number): void {
    if (event.from === 'client') {
      if (kind === 'request') this.addRequest(event, message, row);
    } else if (request) this.addAnswer(request, message.result);
    else if (message.method === 'notifications/progress') this.addProgress(message);
  }

  event({ event }: Entry, row: number | undefined): void {
    // To a tap, the request with which a host follows a redirect looks like a new call.
    if (event.kind === 'http-response' && this.isTap && event.status >= 300 && event.status < 400)
      this.finish(this.byLastRow.get(row), 'done');
    if (event.kind !== 'lifecycle') return;
    for (const [call, { interim }] of this.running) {
      if (interim === undefined) continue;
      // When our client stops a call between two requests, it abandons the call's first frame.
      if (event.phase === 'abandoned' && event.request === call.id)
        this.finish(call, event.reason === 'cancelled' ? 'cancelled' : 'done', event.diagnosis);
      else if (event.phase === 'end' && !this.isTap) this.finish(call, 'cancelled');
    }
  }

  unanswered({ row }: OpenRequest, event: EventOf<'lifecycle'>): void {
    const isCancelled = event.phase === 'abandoned' && event.reason === 'cancelled';
    this.finish(this.byLastRow.get(row), isCancelled ? 'cancelled' : 'done');
  }

  cancelled({ row }: OpenRequest): void {
    this.finish(this.byLastRow.get(row), 'cancelled');
  }

  end(): void {
    for (const call of this.running.keys()) this.finish(call, 'done');
  }

  private get isTap(): boolean {
    return this.run.start?.tap === true;
  }

  private addRequest(event: EventOf<'frame'>, message: JsonObject, row: number): void {
    const [method, { params }] = [stringAt(message.method) ?? '', message];
    const subject = event.subject ?? subjectNamedBy(method, params);
    const continued = this.continuedBy(event, subject, params);
    if (continued && !this.takesResultFrom(continued, method, params)) return;
    const call = continued ?? (subject !== undefined && this.begin(event, subject, row));
    if (!call) return;

    const progressToken = progressTokenOf(message, 'client');
    if (continued) this.stopFollowing(call);
    [call.last, call.phase] = [row, 'running'];
    this.noteOverlap(call);
    this.running.set(call, { progressToken });
    this.byLastRow.set(row, call);
    if (progressToken !== undefined) this.byProgressToken.set(progressToken, call);
  }

  /** Of several running calls, all are marked already, so only the first needs a look. */
  private noteOverlap(call: CallRecord): void {
    if (this.running.size === 0) return;
    const [other] = this.running.keys();
    if (other) other.hasOverlapped = call.hasOverlapped = true;
  }

  private begin({ seq, run, parent }: EventOf<'frame'>, subject: string, row: number): CallRecord {
    const isRerun = parent !== undefined && parent === this.run.start?.seq;
    return this.calls.add({
      id: seq,
      parent,
      subject,
      run,
      first: row,
      last: row,
      phase: 'running',
      isRerun,
    });
  }

  /** Our client's frames name their call. A host's are recognized by their task or request state. */
  private continuedBy(
    event: EventOf<'frame'>,
    subject: string | undefined,
    params: Json | undefined,
  ): CallRecord | undefined {
    if (event.call !== undefined) return this.findRunning(({ id }) => id === event.call);
    if (event.subject !== undefined) return undefined;
    const state = at(params, 'requestState');
    if (state === undefined && at(params, 'inputResponses') === undefined)
      return this.byTask.get(stringAt(params, 'taskId'));
    return this.findRunning(
      (call, { interim }) =>
        call.subject === subject &&
        needsInput(interim) &&
        jsonEqual(at(interim, 'requestState'), state),
    );
  }

  private findRunning(
    matches: (call: CallRecord, running: Running) => boolean,
  ): CallRecord | undefined {
    for (const [call, running] of this.running) if (matches(call, running)) return call;
    return undefined;
  }

  /** A task's result comes with `tasks/get` in the modern era, and with `tasks/result` before it. */
  private takesResultFrom(call: CallRecord, method: string, params: Json | undefined): boolean {
    if (method === 'tasks/result') return true;
    if (!this.running.has(call)) return false;
    return !method.startsWith('tasks/') || (method === 'tasks/get' && hasEnvelope(params));
  }

  private addAnswer(request: OpenRequest, result: Json = null): void {
    const { row, method, params } = request;
    const call = this.byLastRow.get(row);
    if (call && !call.task) this.addFirstResult(call, request, result);
    else if (method.startsWith('tasks/'))
      this.addTaskAnswer(call ?? this.byTask.get(stringAt(params, 'taskId')), request, result);
  }

  /** Takes an answer to the call's own method, which may ask for input or create a task. */
  private addFirstResult(call: CallRecord, { params }: OpenRequest, result: Json): void {
    const isFollowed = call.subject !== CONSOLE_SUBJECT;
    const task = isFollowed && createdTask(result);
    if (task) this.byTask.set((call.task = task).id, call);
    if (task || (isFollowed && hasEnvelope(params) && needsInput(result))) this.goOn(call, result);
    else this.finish(call, 'done');
  }

  private addTaskAnswer(call: CallRecord | undefined, request: OpenRequest, result: Json): void {
    if (!call) return;
    const status = readTask(result);
    call.task = status ?? call.task;
    const phase = call.task?.status === 'cancelled' ? 'cancelled' : 'done';
    if (request.row === call.last) {
      if (request.method === 'tasks/get' && status && !isFinished(status)) this.goOn(call, result);
      else this.finish(call, phase);
    } else if (this.isTap && status && isFinished(status) && this.running.get(call)?.interim) {
      // A host that sees a task end need not ask for its result.
      this.finish(call, phase);
    }
  }

  private addProgress(notification: JsonObject): void {
    const call = this.byProgressToken.get(progressTokenOf(notification, 'server'));
    if (!call) return;
    const { params } = notification;
    call.progress = {
      progress: numberAt(params, 'progress') ?? 0,
      total: numberAt(params, 'total'),
      message: stringAt(params, 'message'),
    };
  }

  private goOn(call: CallRecord, interim: Json): void {
    const running = this.running.get(call);
    if (running) running.interim = interim;
  }

  private finish(
    call: CallRecord | undefined,
    phase: CallRecord['phase'],
    diagnosis?: Diagnosis,
  ): void {
    if (!call) return;
    this.stopFollowing(call);
    call.phase = phase;
    if (diagnosis) call.diagnosis = diagnosis;
  }

  private stopFollowing(call: CallRecord): void {
    this.byLastRow.delete(call.last);
    this.byProgressToken.delete(this.running.get(call)?.progressToken);
    this.running.delete(call);
  }
}
