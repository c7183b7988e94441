import { once } from 'node:events';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { Problem } from '@/lib/problems/problem';
import { isDeclared, mergePages, type ListKind } from '@/lib/protocol/lists';
import { outcomeOf, readTask } from '@/lib/protocol/tasks';
import { pingMethod } from '@/lib/protocol/versions';
import type { Handshake } from '@/lib/session/state';
import type { CallOutcome } from '@/proxy/client/call';
import type { Outcome } from '@/proxy/client/requests';
import type { Connection } from '@/proxy/connection/connection';
import type { CallOptions } from '@/proxy/connection/running-calls';
import { needsAuthorization } from '@/proxy/http/exchange';
import { Failure, type FailureKind } from './failure';
import { lastHttpOutcome } from './recorded';

const CANCELLED: Diagnosis = {
  cause: msg`The call ended without a result.`,
  evidence: [],
  fix: msg`It ends when a question of the server is rejected. Answer it, or have the server do without.`,
};

const DISCONNECTED: Diagnosis = {
  cause: msg`The connection was closed before an answer came.`,
  evidence: [],
  fix: msg`If a test ran out of time, give it longer. In the page, connect again.`,
};

/** Resolves with the result to send, or with nothing to reject the question. */
export type Answerer = (method: string, params: Json) => Promise<JsonObject | undefined>;

/** Returns an answer that was prepared for a question, if there is one. With no result, it rejects. */
export type Script = (method: string) => { result?: JsonObject } | undefined;

/** A connection as a program uses it: each step is awaited, and ends in an answer or a `Failure`. */
export class Driver {
  private readonly takenQuestions = new Set<number>();
  /** By tool name, the listing that was made to find its definition. */
  private readonly toolSearches = new Map<string | undefined, Promise<unknown>>();
  private requestsInFlight = 0;
  private script: Script | undefined;
  private signal: AbortSignal | undefined;

  /**
   * `answer` gets the questions that come during the driver's own requests, and those for which
   * `answersAnyTime` holds. The others are left to the page.
   */
  constructor(
    readonly connection: Connection,
    private readonly answer?: Answerer,
    private readonly answersAnyTime: (method: string) => boolean = () => false,
  ) {
    if (answer) connection.on('change', this.takeQuestions);
  }

  /** Once `signal` fires, the driver cancels its calls, and each further step throws. */
  until(signal: AbortSignal): this {
    this.signal = signal;
    signal.addEventListener('abort', () => this.connection.off('change', this.takeQuestions));
    return this;
  }

  throwIfStopped(): void {
    this.signal?.throwIfAborted();
  }

  /** During `work`, questions go to `script` first. */
  async answering<T>(script: Script, work: () => Promise<T>): Promise<T> {
    this.script = script;
    try {
      return await work();
    } finally {
      this.script = undefined;
    }
  }

  async connected(): Promise<Handshake> {
    while (this.connection.summary.status === 'Connecting') await once(this.connection, 'change');
    this.throwIfStopped();
    const { status, handshake, diagnosis } = this.connection.summary;
    if (status === 'Connected' && handshake) return handshake;
    // No request of ours has an outcome here, so the run's last HTTP exchange says how it failed.
    const http = lastHttpOutcome(this.connection.trace);
    const isRefused = this.connection.authorizer.state.needed || http === 401 || http === 403;
    const kind = isRefused ? 'authorization' : 'unreachable';
    throw new Failure(kind, diagnosis ?? DISCONNECTED, http === 'network error');
  }

  async declares(kind: ListKind): Promise<boolean> {
    await this.connected();
    return isDeclared(kind, this.connection.session.capabilities);
  }

  /** All pages as one result. Like a host, it takes a list that is not declared to be empty. */
  async list(kind: ListKind): Promise<JsonObject> {
    return (await this.declares(kind)) ? this.listAnyway(kind) : mergePages(kind, []);
  }

  async listAnyway(kind: ListKind): Promise<JsonObject> {
    await this.connected();
    const { catalog, session } = this.connection;
    const { listing, last } = await this.during(() => catalog.load(kind, session));
    if (!last.answer) throw failureOf(last, 'unreachable', last.diagnosis ?? DISCONNECTED);
    if (listing.diagnosis) throw failureOf(last, 'error', listing.diagnosis);
    return this.connection.trace.mergedList(kind, listing.pages);
  }

  /** Resolves with `{ result }` or `{ error }`, after any rounds of input or the end of a task. */
  async request(method: string, params?: JsonObject): Promise<JsonObject> {
    return this.answerOf(method, await this.call(method, params));
  }

  /** The first half of `request`, for a caller that needs the call's id even if it fails. */
  async call(method: string, params?: JsonObject, options?: CallOptions): Promise<CallOutcome> {
    const { protocolVersion } = await this.connected();
    await this.prepareFor(method, params);
    const sent = method === 'ping' ? pingMethod(protocolVersion) : method;
    return this.during(() =>
      this.connection.call(sent, params, { signal: this.signal, ...options }),
    );
  }

  /** The second half of `request`. */
  async answerOf(method: string, ending: CallOutcome): Promise<JsonObject> {
    const { answer, diagnosis, isStoppedByClient } = ending;
    if (!answer) {
      await this.connected();
      if (isStoppedByClient || !diagnosis) throw new Failure('error', diagnosis ?? CANCELLED);
      throw failureOf(ending, 'unreachable', diagnosis);
    }
    const isOfTask = answer.method === 'tasks/get' && method !== answer.method;
    const outcome = outcomeOf(answer.response, { isOfTask });
    const task = isOfTask && outcome.result === null && readTask(answer.response.result);
    if (task) {
      const cause = msg`The task ended as ${task.status}, without a result.`;
      throw new Failure('error', {
        cause,
        evidence: task.message ? [task.message] : [],
        fix: msg`See the server's log.`,
      });
    }
    return outcome;
  }

  /** The server's problems in this run. A request that was made wrong on purpose is not its fault. */
  problems(): Problem[] {
    return this.connection.trace.history.problems.current().filter(({ from }) => from !== 'client');
  }

  /** A tool's definition says whether a call needs headers or a task, and what its result must be. */
  async prepareFor(method: string, params: JsonObject | undefined): Promise<void> {
    await this.connected();
    const { catalog } = this.connection;
    const name = stringAt(params, 'name');
    if (method !== 'tools/call' || catalog.tool(name)) return;
    const search = this.toolSearches.get(name) ?? this.list('tools');
    this.toolSearches.set(name, search);
    await search.catch((error: unknown) => {
      if (error instanceof Failure && error.kind === 'error') return;
      this.toolSearches.delete(name);
      throw error;
    });
  }

  private async during<T>(work: () => Promise<T>): Promise<T> {
    this.throwIfStopped();
    this.requestsInFlight++;
    try {
      this.takeQuestions();
      return await work();
    } finally {
      this.requestsInFlight--;
    }
  }

  private readonly takeQuestions = (): void => {
    const {
      answer,
      connection: { questions },
    } = this;
    if (!answer) return;
    for (const { id, method } of questions.state) {
      if (
        this.takenQuestions.has(id) ||
        (this.requestsInFlight === 0 && !this.answersAnyTime(method))
      )
        continue;
      this.takenQuestions.add(id);
      const prepared = this.script?.(method);
      const answered = prepared
        ? Promise.resolve(prepared.result)
        : answer(method, questions.paramsOf(id));
      void answered.then((result) => {
        if (questions.state.some((open) => open.id === id)) questions.answer(id, result);
      });
    }
  };
}

/** Classifies a failure by the request's own HTTP exchange, whatever other requests have met. */
function failureOf({ exchange }: Outcome, kind: FailureKind, diagnosis: Diagnosis): Failure {
  const isRefused = exchange && needsAuthorization(exchange);
  const isNetworkError = exchange?.error !== undefined && exchange.status === undefined;
  return new Failure(isRefused ? 'authorization' : kind, diagnosis, isNetworkError);
}

/** The answer of a client with no user. A sampling request cannot be declined, so it is rejected. */
export function declined(method: string): JsonObject | undefined {
  return method === 'elicitation/create' ? { action: 'decline' } : undefined;
}

export const declineAll: Answerer = (method) => Promise.resolve(declined(method));
