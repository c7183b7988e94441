import { setTimeout as delay } from 'node:timers/promises';
import { asOwnEvidence, type Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import {
  createdTask,
  isFinished,
  needsInput,
  readTask,
  type TaskState,
} from '@/lib/protocol/tasks';
import type { CallLinks } from '@/lib/trace/events';
import { Refusal, type Questions } from './questions';
import type { Outcome } from './requests';
import type { RequestOptions, Session } from './session';

const MAX_ROUNDS = 50;
const MIN_PAUSE_MS = 100;
const MAX_PAUSE_MS = 30_000;
/** A task's result waits no longer than this for the task's final status. */
const LAST_STATUS_MS = 2000;

const ENDLESS_ROUNDS: Diagnosis = {
  cause: msg`The server still wanted input after ${MAX_ROUNDS} rounds.`,
  evidence: [],
  fix: msg`Check that it reads inputResponses and requestState from the repeated request.`,
};

export interface CallRequest extends Pick<CallLinks, 'subject' | 'parent'> {
  method: string;
  params: JsonObject | undefined;
  headers?: Record<string, string>;
}

export interface CallOutcome extends Outcome {
  /** The call's id. Undefined if nothing was sent. */
  id: number | undefined;
  /** Whether the server answered every request, and the client chose not to go on. */
  isStoppedByClient: boolean;
}

/** Sends the requests of one call: any rounds of input, and a task. Its state is read from the trace. */
export class Call {
  /** The `seq` of its first frame, once that is recorded. */
  id: number | undefined;
  private task: TaskState | undefined;
  private isBetweenRequests = false;
  private readonly cancellation = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly session: Session,
    private readonly questions: Questions,
    private readonly detached: AbortSignal,
  ) {
    this.signal = AbortSignal.any([this.cancellation.signal, detached]);
  }

  async run(request: CallRequest): Promise<CallOutcome> {
    const outcome = await this.untilResult(request).catch((error: unknown) => this.stopFor(error));
    const { id, task } = this;
    const isStoppedByClient = !outcome.answer && this.isBetweenRequests;
    // When the connection is closing, the end of the run ends the call.
    if (id !== undefined && !outcome.answer && !this.detached.aborted) {
      if (isStoppedByClient) this.session.abandonCall(id, outcome);
      if (task && !isFinished(task) && (isStoppedByClient || this.signal.aborted))
        await this.cancelTask();
    }
    return { ...outcome, id, isStoppedByClient };
  }

  cancel(): void {
    this.cancellation.abort();
  }

  private async untilResult(request: CallRequest): Promise<Outcome> {
    const outcome = await this.throughRounds(request);
    this.task = createdTask(outcome.answer?.response.result);
    if (!this.task) return outcome;
    return this.session.isModern
      ? this.followModernTask(this.task)
      : this.followLegacyTask(this.task);
  }

  private stopFor(error: unknown): Outcome {
    if (!(error instanceof Refusal || this.signal.aborted)) throw error;
    if (!(error instanceof Refusal && error.code === METHOD_NOT_FOUND)) return {};
    const diagnosis = {
      cause: msg`The server asked for input that the client did not offer.`,
      ...asOwnEvidence(error.message),
      fix: msg`A server may ask only for what the client declares. Check its capabilities first, or switch this one on under Client.`,
    };
    return { diagnosis };
  }

  private async throughRounds(request: CallRequest): Promise<Outcome> {
    const { method, params, headers, subject, parent } = request;
    let outcome = await this.request(method, params, { headers, links: { subject, parent } });
    for (let round = 1; ; round++) {
      const result = outcome.answer?.response.result;
      if (!this.session.isModern || !needsInput(result)) return outcome;
      if (round === MAX_ROUNDS) return { diagnosis: ENDLESS_ROUNDS };

      const asked = Object.entries(objectAt(result, 'inputRequests') ?? {});
      const requestState = at(result, 'requestState');
      if (asked.length === 0) await this.pause(MIN_PAUSE_MS * round);
      const input = {
        ...(asked.length > 0 && { inputResponses: await this.gather(asked) }),
        ...(requestState !== undefined && { requestState }),
      };
      outcome = await this.request(method, { ...params, ...input }, { headers });
    }
  }

  /** The result is in the last `tasks/get`, and so are any questions on the way. */
  private async followModernTask({ id: taskId }: TaskState): Promise<Outcome> {
    const answered = new Set<string>();
    for (;;) {
      const outcome = await this.request('tasks/get', { taskId });
      const result = outcome.answer?.response.result;
      const task = readTask(result);
      this.task = task ?? this.task;
      if (!task || isFinished(task)) return outcome;

      const asked = Object.entries(objectAt(result, 'inputRequests') ?? {}).filter(
        ([key]) => !answered.has(key),
      );
      for (const [key] of asked) answered.add(key);
      if (asked.length === 0) await this.pause(task.pollMs);
      else
        await this.manageTask(
          'tasks/update',
          { inputResponses: await this.gather(asked) },
          this.signal,
        );
    }
  }

  /** `tasks/result` waits for the end, and carries the server's questions. Polling only shows the status. */
  private async followLegacyTask(task: TaskState): Promise<Outcome> {
    const finished = new AbortController();
    void (async () => {
      while (!isFinished(this.task ?? task)) {
        await this.pause(this.task?.pollMs ?? 0, finished.signal);
        await this.manageTask('tasks/get', {}, finished.signal);
      }
    })().catch(() => undefined);

    const outcome = await this.request(
      'tasks/result',
      { taskId: task.id },
      { untimed: true },
    ).finally(() => {
      finished.abort();
    });
    if (outcome.answer && !isFinished(this.task ?? task))
      await this.manageTask('tasks/get', {}, AbortSignal.timeout(LAST_STATUS_MS));
    return outcome;
  }

  private async cancelTask(): Promise<void> {
    // A modern server only acknowledges, and need not comply, so it is asked for the task's status.
    if (!(await this.manageTask('tasks/cancel'))) await this.manageTask('tasks/get');
  }

  /** Sends a request about the task that does not fetch its result. Resolves with any status in the answer. */
  private async manageTask(
    method: string,
    params?: JsonObject,
    signal?: AbortSignal,
  ): Promise<TaskState | undefined> {
    const { answer } = await this.session.request(
      method,
      { taskId: this.task?.id ?? '', ...params },
      { signal, links: { call: this.id } },
    );
    const task = readTask(answer?.response.result);
    this.task = task ?? this.task;
    return task;
  }

  private async gather(asked: [string, Json][]): Promise<JsonObject> {
    const round = new AbortController();
    const signal = AbortSignal.any([this.signal, round.signal]);
    try {
      const answers = asked.map(async ([key, request]) => {
        const [method = '', params] = [stringAt(request, 'method'), at(request, 'params')];
        return [key, await this.questions.ask(method, params ?? {}, signal)] as const;
      });
      return Object.fromEntries(await Promise.all(answers));
    } finally {
      // One refusal ends the round, and withdraws its other questions.
      round.abort();
    }
  }

  private async request(
    method: string,
    params: JsonObject | undefined,
    options: RequestOptions = {},
  ): Promise<Outcome> {
    this.signal.throwIfAborted();
    const outcome = await this.session.request(method, params, {
      links: { call: this.id },
      ...options,
      // When the connection ends, the request's own outcome says why.
      signal: this.cancellation.signal,
      onSent: (seq) => {
        this.id ??= seq;
        this.isBetweenRequests = false;
      },
    });
    if (outcome.answer) this.isBetweenRequests = true;
    return outcome;
  }

  private pause(ms: number, signal = this.signal): Promise<void> {
    return delay(Math.min(Math.max(ms, MIN_PAUSE_MS), MAX_PAUSE_MS), undefined, { signal });
  }
}
