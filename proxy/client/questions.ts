import type { ConnectionState } from '@/lib/bridge/state';
import { InputError } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import { at, type Json, type JsonObject } from '@/lib/json/value';
import { clientCapabilities } from '@/lib/protocol/client-capabilities';
import { METHOD_NOT_FOUND, USER_REJECTED } from '@/lib/protocol/error-codes';
import { missingClientCapability } from '@/lib/protocol/needed-capabilities';
import type { SessionModel } from '@/lib/session/session-model';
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

const METHODS = ['roots/list', 'sampling/createMessage', 'elicitation/create'];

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
    private readonly agreed: () => SessionModel['agreed'],
    private readonly onChange: () => void,
  ) {}

  get state(): ConnectionState['questions'] {
    return Array.from(this.open, ([id, { method }]) => ({ id, method }));
  }

  /** Time that the user takes to answer is not the server's, and does not count toward a timeout. */
  keptUserBusyWithin(ms: number): boolean {
    return this.open.size > 0 || performance.now() - this.lastClosed < ms;
  }

  /** Whether a legacy server may put its questions as tasks. */
  get offersTasks(): boolean {
    const { declared, ofVersion } = this.capabilities();
    return at(declared, 'tasks') !== undefined && at(ofVersion, 'tasks') !== undefined;
  }

  /** Refuses a request that needs a capability which was not declared, or which the version lacks. */
  assertOffered(method: string, params: Json): void {
    const { declared, ofVersion, version } = this.capabilities();
    const request = { method, params, path: [] };
    const undeclared = METHODS.includes(method)
      ? missingClientCapability(request, declared)
      : method;
    const tooNew = missingClientCapability(request, ofVersion);
    const missing =
      tooNew === undefined ? undeclared : english`${tooNew} in protocol version ${version}`;
    if (missing !== undefined)
      throw new Refusal(METHOD_NOT_FOUND, msg`The client does not support ${missing}`);
  }

  async ask(method: string, params: Json, signal: AbortSignal): Promise<JsonObject> {
    this.assertOffered(method, params);
    const { roots = [] } = this.spec();
    if (method === 'roots/list')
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
    if (!result) throw new Refusal(USER_REJECTED, english`The user rejected the request`);
    return result;
  }

  paramsOf(id: number): Json {
    return this.find(id).params;
  }

  /** With no result, the question is rejected. */
  answer(id: number, result: JsonObject | undefined): void {
    this.find(id).settle(result);
  }

  /** Until the server has answered the handshake, the settings tell what is being declared. */
  private capabilities(): { declared: JsonObject; ofVersion: JsonObject; version: string } {
    const { without = [], protocol = 'auto' } = this.spec();
    const agreed = this.agreed();
    const version = agreed?.version ?? protocol;
    const declared = agreed?.clientCapabilities ?? clientCapabilities(without, protocol);
    return { declared, ofVersion: clientCapabilities([], version), version };
  }

  private find(id: number): Question {
    const question = this.open.get(id);
    if (!question) throw new InputError(msg`That question has been answered or withdrawn.`);
    return question;
  }
}
