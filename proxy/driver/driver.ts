import { once } from 'node:events';
import type { Diagnosis } from '@/lib/diagnosis';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { Problem } from '@/lib/problems/problem';
import { LISTS, mergePages, type ListKind } from '@/lib/protocol/lists';
import { responseIn } from '@/lib/protocol/message';
import { outcomeOf, readTask } from '@/lib/protocol/tasks';
import { pingMethod } from '@/lib/protocol/versions';
import type { Handshake, ResponseRef } from '@/lib/session/state';
import { frameText } from '@/lib/trace/events';
import type { Connection } from '@/proxy/connection/connection';
import { Failure } from './failure';
import { lastHttpOutcome } from './recorded';

const SUBJECT = 'driver';

const CALLED_OFF: Diagnosis = {
  cause: 'The call ended without a result.',
  evidence: [],
  fix: 'It ends when a question of the server is rejected. Answer it, or have the server do without.',
};

const DISCONNECTED: Diagnosis = {
  cause: 'The connection was closed before an answer came.',
  evidence: [],
  fix: 'If a test ran out of time, give it longer. In the page, connect again.',
};

/** Resolves with the result to send, or with nothing to reject the question. */
export type Answerer = (method: string, params: Json) => Promise<JsonObject | undefined>;

/** A connection as a program uses it: each step is awaited, and ends in an answer or a `Failure`. */
export class Driver {
  private readonly takenQuestions = new Set<number>();
  private readonly soughtTools = new Set<string | undefined>();
  private requestsInFlight = 0;

  /** `answer` takes the questions that come during its requests. Others are the page's, unless it `answersAnyTime`. */
  constructor(
    readonly connection: Connection,
    private readonly answer?: Answerer,
    private readonly answersAnyTime: (method: string) => boolean = () => false,
  ) {
    if (answer)
      connection.on('change', () => {
        this.takeQuestions();
      });
  }

  async connected(): Promise<Handshake> {
    while (this.connection.standing.status === 'Connecting') await once(this.connection, 'change');
    const { status, handshake, diagnosis } = this.connection.standing;
    if (status === 'Connected' && handshake) return handshake;
    throw this.unanswered(diagnosis ?? DISCONNECTED);
  }

  async declares(kind: ListKind): Promise<boolean> {
    await this.connected();
    return Boolean(at(this.connection.session.capabilities, LISTS[kind].capability));
  }

  /** All pages as one result. Like a host, it takes a list that is not declared to be empty. */
  async list(kind: ListKind): Promise<JsonObject> {
    return (await this.declares(kind)) ? this.listAnyway(kind) : mergePages(kind, []);
  }

  async listAnyway(kind: ListKind): Promise<JsonObject> {
    await this.connected();
    const { catalog, session } = this.connection;
    const { pages, diagnosis, isUnanswered } = await this.during(() => catalog.load(kind, session));
    if (isUnanswered) throw this.unanswered(diagnosis ?? DISCONNECTED);
    if (diagnosis) throw new Failure(this.isRefused() ? 'authorization' : 'error', diagnosis);
    return mergePages(
      kind,
      pages.map((page) => this.resultAt(page)),
    );
  }

  /** Resolves with `{ result }` or `{ error }`, after any rounds of input or the end of a task. */
  async request(method: string, params?: JsonObject): Promise<JsonObject> {
    const { protocolVersion } = await this.connected();
    await this.prepareFor(method, params);
    const sent = method === 'ping' ? pingMethod(protocolVersion) : method;
    const { answer, diagnosis } = await this.during(() =>
      this.connection.call(SUBJECT, sent, params),
    );
    if (!answer) {
      await this.connected();
      const isOurOwnEnd = this.connection.calls.states(SUBJECT).at(-1)?.diagnosis === diagnosis;
      if (isOurOwnEnd || !diagnosis) throw new Failure('error', diagnosis ?? CALLED_OFF);
      throw this.unanswered(diagnosis);
    }
    const isOfTask = answer.method === 'tasks/get' && sent !== answer.method;
    const outcome = outcomeOf(answer.response, { isOfTask });
    const task = isOfTask && outcome.result === null && readTask(answer.response.result);
    if (task) {
      const cause = `The task ended as ${task.status}, without a result.`;
      throw new Failure('error', {
        cause,
        evidence: task.message ? [task.message] : [],
        fix: "See the server's log.",
      });
    }
    return outcome;
  }

  /** Whether the latest request was turned away for its credential. */
  isRefused(): boolean {
    const status = lastHttpOutcome(this.connection.trace);
    return this.connection.state.authorization.needed || status === 401 || status === 403;
  }

  resultAt({ event, id }: ResponseRef): Json | undefined {
    return responseIn(frameText(this.connection.trace.event(event)), id)?.result;
  }

  /** The server's own, in this run. A request that was made wrong on purpose is not its fault. */
  problems(): Problem[] {
    return this.connection.trace.history.problems.current().filter(({ from }) => from !== 'client');
  }

  /** A tool's definition says whether a call needs headers or a task, and what its result must be. */
  async prepareFor(method: string, params: JsonObject | undefined): Promise<void> {
    await this.connected();
    const { catalog } = this.connection;
    const name = stringAt(params, 'name');
    if (method !== 'tools/call' || catalog.tool(name) || this.soughtTools.has(name)) return;
    this.soughtTools.add(name);
    await this.list('tools').catch((error: unknown) => {
      if (!(error instanceof Failure && error.kind === 'error')) throw error;
    });
  }

  private unanswered(diagnosis: Diagnosis): Failure {
    return new Failure(this.isRefused() ? 'authorization' : 'unreachable', diagnosis);
  }

  private async during<T>(work: () => Promise<T>): Promise<T> {
    this.requestsInFlight++;
    try {
      this.takeQuestions();
      return await work();
    } finally {
      this.requestsInFlight--;
    }
  }

  private takeQuestions(): void {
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
      void answer(method, questions.paramsOf(id)).then((result) => {
        if (questions.state.some((open) => open.id === id)) questions.answer(id, result);
      });
    }
  }
}

/** What a client that nobody attends answers. Sampling has no way to decline but to be rejected. */
export function declined(method: string): JsonObject | undefined {
  return method === 'elicitation/create' ? { action: 'decline' } : undefined;
}
