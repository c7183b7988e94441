import { setTimeout as delay } from 'node:timers/promises';
import type { Diagnosis } from '@/lib/diagnosis';
import { at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { createdTask, isFinished, readTask, type TaskState } from '@/lib/protocol/tasks';
import type { CallState, Progress } from '@/lib/session/state';
import type { Outcome } from '@/proxy/pipeline/pending-request';
import { Refusal, type Questions } from './questions';
import type { RequestOptions, Session } from './session';

const MAX_ROUNDS = 50;
const MIN_PAUSE_MS = 100;
const MAX_PAUSE_MS = 30_000;
/** A task's result is not held back for longer than this, for the sake of its final status. */
const LAST_STATUS_MS = 2000;

const ENDLESS_ROUNDS: Diagnosis = {
  cause: `The server still wanted input after ${MAX_ROUNDS} rounds.`,
  evidence: [],
  fix: 'Check that it reads inputResponses and requestState from the repeated request.',
};

/** One call of the user's, seen through to its result: through rounds of input, or as a task. */
export class Call {
  firstRow: number | undefined;
  lastRow: number | undefined;
  phase: CallState['phase'] = 'running';
  isRerun = false;
  progress: Progress | undefined;
  task: TaskState | undefined;
  diagnosis: Diagnosis | undefined;
  private readonly cancellation = new AbortController();
  private readonly signal: AbortSignal;

  constructor(
    private readonly session: Session,
    private readonly questions: Questions,
    private readonly detached: AbortSignal,
  ) {
    this.signal = AbortSignal.any([this.cancellation.signal, detached]);
  }

  async run(
    method: string,
    params: JsonObject | undefined,
    headers?: Record<string, string>,
  ): Promise<Outcome> {
    try {
      const outcome = await this.throughRounds(method, params, headers);
      this.task = createdTask(outcome.answer?.response.result);
      if (!this.task) return outcome;
      return await (this.session.isModern
        ? this.followModernTask(this.task)
        : this.followLegacyTask(this.task));
    } catch (error) {
      if (error instanceof Refusal && error.code === METHOD_NOT_FOUND) {
        const fix =
          'A server may ask only for what the client declares. Check its capabilities first, or switch this one on under Client.';
        this.diagnosis = {
          cause: 'The server asked for input that the client did not offer.',
          evidence: [error.message],
          fix,
        };
      } else if (error instanceof Refusal || this.signal.aborted) {
        this.phase = 'cancelled';
      } else {
        throw error;
      }
      return { diagnosis: this.diagnosis };
    } finally {
      if (this.task && !isFinished(this.task) && (this.phase === 'cancelled' || this.diagnosis))
        await this.cancelTask(this.task);
      if (this.phase === 'running') this.phase = 'done';
    }
  }

  cancel(): void {
    this.cancellation.abort();
  }

  private async throughRounds(
    method: string,
    params: JsonObject | undefined,
    headers?: Record<string, string>,
  ): Promise<Outcome> {
    let input: JsonObject = {};
    for (let round = 1; round <= MAX_ROUNDS; round++) {
      const outcome = await this.request(method, round === 1 ? params : { ...params, ...input }, {
        headers,
      });
      const result = outcome.answer?.response.result;
      if (!this.session.isModern || at(result, 'resultType') !== 'input_required') return outcome;

      const [asked, requestState] = [
        Object.entries(objectAt(result, 'inputRequests') ?? {}),
        at(result, 'requestState'),
      ];
      if (asked.length === 0) await this.pause(MIN_PAUSE_MS * round);
      input = {
        ...(asked.length > 0 && { inputResponses: await this.gather(asked) }),
        ...(requestState !== undefined && { requestState }),
      };
    }
    return { diagnosis: (this.diagnosis = ENDLESS_ROUNDS) };
  }

  /** The result is in the last `tasks/get`, and so are any questions on the way. */
  private async followModernTask({ id: taskId }: TaskState): Promise<Outcome> {
    const answered = new Set<string>();
    for (;;) {
      const outcome = await this.request('tasks/get', { taskId });
      this.signal.throwIfAborted();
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
        await this.session.request(
          'tasks/update',
          { taskId, inputResponses: await this.gather(asked) },
          { signal: this.signal },
        );
    }
  }

  /** `tasks/result` waits for the end, and carries the server's questions. Polling only shows the status. */
  private async followLegacyTask(task: TaskState): Promise<Outcome> {
    const finished = new AbortController();
    const poll = async (signal: AbortSignal): Promise<void> => {
      const { answer } = await this.session.request('tasks/get', { taskId: task.id }, { signal });
      this.task = readTask(answer?.response.result) ?? this.task;
    };
    void (async () => {
      while (!isFinished(this.task ?? task)) {
        await this.pause(this.task?.pollMs ?? 0, finished.signal);
        await poll(finished.signal);
      }
    })().catch(() => undefined);

    const outcome = await this.request('tasks/result', { taskId: task.id }, { untimed: true });
    finished.abort();
    this.signal.throwIfAborted();
    if (outcome.answer && !isFinished(this.task ?? task))
      await poll(AbortSignal.timeout(LAST_STATUS_MS));
    return outcome;
  }

  private async cancelTask({ id: taskId }: TaskState): Promise<void> {
    if (this.detached.aborted) return;
    const { answer } = await this.session.request('tasks/cancel', { taskId });
    // A modern server only acknowledges, and need not comply, so it is asked how the task stands.
    const latest =
      readTask(answer?.response.result) ??
      readTask((await this.session.request('tasks/get', { taskId })).answer?.response.result);
    this.task = latest ?? this.task;
  }

  private async gather(asked: [string, Json][]): Promise<JsonObject> {
    const round = new AbortController();
    const signal = AbortSignal.any([this.signal, round.signal]);
    try {
      const answers = asked.map(
        async ([key, request]) =>
          [
            key,
            await this.questions.ask(
              stringAt(request, 'method') ?? '',
              at(request, 'params') ?? {},
              signal,
            ),
          ] as const,
      );
      return Object.fromEntries(await Promise.all(answers));
    } finally {
      // One refusal ends the round, and its other questions with it.
      round.abort();
    }
  }

  private request(
    method: string,
    params: JsonObject | undefined,
    options: RequestOptions = {},
  ): Promise<Outcome> {
    this.signal.throwIfAborted();
    return this.session.request(method, params, {
      ...options,
      // When the connection ends, the request's own outcome says why.
      signal: this.cancellation.signal,
      onSent: (row) => {
        this.firstRow ??= row;
        this.lastRow = row;
      },
      onProgress: (progress) => (this.progress = progress),
    });
  }

  private pause(ms: number, signal = this.signal): Promise<void> {
    return delay(Math.min(Math.max(ms, MIN_PAUSE_MS), MAX_PAUSE_MS), undefined, { signal });
  }
}
