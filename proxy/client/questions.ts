import type { ConnectionState } from '@/lib/bridge/state';
import { InputError } from '@/lib/errors';
import { at, type Json, type JsonObject } from '@/lib/json/value';
import type { Feature } from '@/lib/protocol/client-capabilities';
import { METHOD_NOT_FOUND, USER_REJECTED } from '@/lib/protocol/error-codes';
import type { ServerSpec } from '@/lib/target/spec';

/** The client's refusal of a server's request. It is sent as a JSON-RPC error. */
export class Refusal extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

interface Question {
  method: string;
  params: Json;
  settle: (result: JsonObject | undefined) => void;
}

/** What a server asks of the client, in either era. Roots are answered at once; the rest by the user. */
export class Questions {
  private readonly open = new Map<number, Question>();
  private lastId = 0;
  private lastClosed = -Infinity;

  constructor(
    private readonly spec: () => ServerSpec,
    private readonly onChange: () => void,
  ) {}

  get state(): ConnectionState['questions'] {
    return Array.from(this.open, ([id, { method }]) => ({ id, method }));
  }

  /** Time that the user takes to answer is not the server's, and does not count toward a timeout. */
  keptUserBusyWithin(ms: number): boolean {
    return this.open.size > 0 || performance.now() - this.lastClosed < ms;
  }

  async ask(method: string, params: Json, signal: AbortSignal): Promise<JsonObject> {
    const { without = [], roots = [] } = this.spec();
    const feature = featureFor(method, params);
    if (!feature || without.includes(feature)) {
      throw new Refusal(METHOD_NOT_FOUND, `The client does not support ${feature ?? method}`);
    }
    if (feature === 'roots')
      return { roots: roots.map(({ uri, name }) => ({ uri, ...(name && { name }) })) };

    signal.throwIfAborted();
    const id = ++this.lastId;
    const withdraw = (): void => this.open.get(id)?.settle(undefined);
    signal.addEventListener('abort', withdraw);
    const result = await new Promise<JsonObject | undefined>((settle) => {
      this.open.set(id, { method, params, settle });
      this.onChange();
    });
    signal.removeEventListener('abort', withdraw);
    this.open.delete(id);
    this.lastClosed = performance.now();
    this.onChange();
    if (!result) throw new Refusal(USER_REJECTED, 'The user rejected the request');
    return result;
  }

  paramsOf(id: number): Json {
    return this.find(id).params;
  }

  /** With no result, the question is rejected. */
  answer(id: number, result: JsonObject | undefined): void {
    this.find(id).settle(result);
  }

  private find(id: number): Question {
    const question = this.open.get(id);
    if (!question) throw new InputError('That question has been answered or withdrawn.');
    return question;
  }
}

function featureFor(method: string, params: Json): Feature | undefined {
  if (method === 'roots/list') return 'roots';
  if (method === 'sampling/createMessage') return 'sampling';
  if (method === 'elicitation/create')
    return at(params, 'mode') === 'url' ? 'elicitation.url' : 'elicitation.form';
  return undefined;
}
