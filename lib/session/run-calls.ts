import type { Diagnosis } from '@/lib/diagnosis';
import { at, jsonEqual, numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { ENVELOPE } from '@/lib/protocol/envelope';
import { progressTokenOf } from '@/lib/protocol/progress';
import { createdTask, isFinished, needsInput, readTask } from '@/lib/protocol/tasks';
import { RecentMap } from '@/lib/recent-map';
import type { Entry, EventOf } from '@/lib/trace/events';
import { CONSOLE_SUBJECT, subjectNamedBy, type Call, type CallsBySubject } from './calls';
import type { OpenRequest } from './open-requests';
import type { PairedMessage, RunObserver } from './run-observer';
import type { RunState } from './run-state';

const REMEMBERED_TASKS = 1000;

/** What is needed to follow a call until it ends. */
interface Running {
  subject: string;
  /** The `seq` of the frame in the call's last row. */
  seq: number;
  progressToken: string | undefined;
  /** The answer to that frame, if it has come and the call goes on. */
  interim?: Json;
}

/** Groups the requests of one run into calls: a first request, then any rounds of input or a task. */
export class RunCalls implements RunObserver {
  private readonly running = new Map<Call, Running>();
  private readonly byLastRow = new Map<number, Call>();
  private readonly byProgressToken = new Map<string | undefined, Call>();
  private readonly byTask = new RecentMap<string | undefined, Call>(REMEMBERED_TASKS);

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
    const isTap = this.run.start?.tap === true;
    // A host that follows a redirect sends what looks to a tap like a new call.
    if (isTap && event.kind === 'http-response' && event.status >= 300 && event.status < 400)
      this.finish(this.byLastRow.get(row ?? -1), 'done');
    if (event.kind !== 'lifecycle') return;
    for (const [call, { seq, interim }] of this.running) {
      // Between two requests, the client names the call to say that it stops there.
      const awaited = interim === undefined ? seq : call.id;
      if (event.phase === 'abandoned' && event.request === awaited)
        this.finish(call, event.reason === 'cancelled' ? 'cancelled' : 'done', event.diagnosis);
      else if (event.phase === 'end' && interim !== undefined && !isTap)
        this.finish(call, 'cancelled');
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

  private addRequest(event: EventOf<'frame'>, message: JsonObject, row: number): void {
    const [method, { params }] = [stringAt(message.method) ?? '', message];
    const subject = event.subject ?? subjectNamedBy(method, params);
    const continued = event.subject === undefined && this.continuedBy(event, subject, params);
    if (continued && !(this.running.has(continued) && asksForResult(method, params))) return;
    const call = continued || (subject !== undefined && this.begin(event, subject, row));
    if (!call) return;

    const progressToken = progressTokenOf(message, 'client');
    const running = this.running.get(call);
    this.stopFollowing(call);
    call.last = row;
    this.running.set(call, {
      subject: running?.subject ?? subject ?? '',
      seq: event.seq,
      progressToken,
    });
    this.byLastRow.set(row, call);
    if (progressToken !== undefined) this.byProgressToken.set(progressToken, call);
  }

  private begin({ seq, parent }: EventOf<'frame'>, subject: string, row: number): Call {
    const call: Call = {
      id: seq,
      parent,
      first: row,
      last: row,
      phase: 'running',
      isRerun: parent !== undefined && parent === this.run.start?.seq,
    };
    this.calls.add(subject, call);
    return call;
  }

  /** Our client's frames name their call. A host's are recognized by their task or request state. */
  private continuedBy(
    { call: id }: EventOf<'frame'>,
    subject: string | undefined,
    params: Json | undefined,
  ): Call | undefined {
    const ofTask = this.byTask.get(stringAt(params, 'taskId'));
    const state = at(params, 'requestState');
    const hasInput = state !== undefined || at(params, 'inputResponses') !== undefined;
    if (ofTask ?? (id === undefined && !hasInput)) return ofTask;
    for (const [call, running] of this.running) {
      const awaitsInput =
        running.subject === subject &&
        needsInput(running.interim) &&
        jsonEqual(at(running.interim, 'requestState'), state);
      if (id === undefined ? awaitsInput : id === call.id) return call;
    }
    return undefined;
  }

  private addAnswer({ row, method, params, subject }: OpenRequest, result: Json = null): void {
    const polled = this.byTask.get(stringAt(params, 'taskId'));
    const status = polled && readTask(result);
    if (status) polled.task = status;
    const call = this.byLastRow.get(row);
    const running = call && this.running.get(call);
    if (!running) return;

    const created = !call.task && subject !== CONSOLE_SUBJECT && createdTask(result);
    if (created) this.byTask.set((call.task = created).id, call);
    const goesOn =
      call === polled
        ? method === 'tasks/get' && status && !isFinished(status)
        : created || (isModern(params) && needsInput(result));
    if (goesOn && subject !== CONSOLE_SUBJECT) running.interim = result;
    else this.finish(call, call.task?.status === 'cancelled' ? 'cancelled' : 'done');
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

  private finish(call: Call | undefined, phase: Call['phase'], diagnosis?: Diagnosis): void {
    if (!call) return;
    this.stopFollowing(call);
    call.phase = phase;
    if (diagnosis) call.diagnosis = diagnosis;
  }

  private stopFollowing(call: Call): void {
    this.byLastRow.delete(call.last);
    this.byProgressToken.delete(this.running.get(call)?.progressToken);
    this.running.delete(call);
  }
}

function isModern(params: Json | undefined): boolean {
  return at(params, '_meta', ENVELOPE.version) !== undefined;
}

/** A task's result comes with `tasks/get` in the modern era, and with `tasks/result` before it. */
function asksForResult(method: string, params: Json | undefined): boolean {
  return (
    !method.startsWith('tasks/') || method === (isModern(params) ? 'tasks/get' : 'tasks/result')
  );
}
