import { EventEmitter, once } from 'node:events';
import type { ConnectionState, ConnectionStatus } from '@/lib/bridge/state';
import type { Reach, Snippet } from '@/lib/copy/snippet';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { subjectOf } from '@/lib/protocol/items';
import { LIST_KINDS } from '@/lib/protocol/lists';
import type { Handshake } from '@/lib/session/state';
import type { LiveSettings, ServerSpec } from '@/lib/target/spec';
import { addressOf } from '@/lib/target/target';
import type { ByHand } from '@/proxy/client/by-hand';
import { Call } from '@/proxy/client/call';
import { Questions } from '@/proxy/client/questions';
import type { Session } from '@/proxy/client/session';
import { Authorizer } from '@/proxy/oauth/authorizer';
import type { Outcome } from '@/proxy/pipeline/pending-request';
import { Run, type Opening } from '@/proxy/run/run';
import type { Retry } from '@/proxy/run/silent-start';
import type { Trace } from '@/proxy/store/trace';
import { RestartOnSave } from '@/proxy/watch/restart-on-save';
import { Calls } from './calls';
import { Catalog } from './catalog';
import { Subscriptions } from './subscriptions';
import { prepareToolCall, toolFacts } from './tool-call';

/** A server that loses each session as soon as it is opened is not reopened for ever. */
const MIN_MS_BETWEEN_REOPENINGS = 2000;

const NOT_CONNECTED = 'The server is not connected. Connect it first.';
const NO_HANDSHAKE = 'This needs a handshake. Reopen the connection with one, in the Console.';

interface Events {
  change: [];
  /** What is read from the trace has changed, though nothing was added to it. */
  reread: [];
}

/** One server as the user knows it: a series of runs that share a trace. */
export class Connection extends EventEmitter<Events> {
  private readonly onChange = (): boolean => this.emit('change');
  readonly questions = new Questions(() => this.spec, this.onChange);
  readonly subscriptions = new Subscriptions({
    read: (uri) => this.call(subjectOf({ kind: 'resources', key: uri }), 'resources/read', { uri }),
    onChange: this.onChange,
  });
  readonly onSave = new RestartOnSave({
    status: () => this.status,
    restart: (saved) => this.restartAndList(saved),
    callTool: (subject, params) => this.call(subject, 'tools/call', params, { isRerun: true }),
    onChange: this.onChange,
  });
  readonly catalog: Catalog;
  readonly calls: Calls;
  readonly authorizer: Authorizer;
  private status: ConnectionStatus = 'Disconnected';
  private diagnosis: Diagnosis | undefined;
  private handshake: Handshake | undefined;
  private run: Run | undefined;
  private attached: { session: Session; detachment: AbortController } | undefined;
  private byHand: ByHand | undefined;
  /** What a run found out about the address that the server printed. */
  private known: Retry | undefined;
  private closed = false;
  private lastReopened = -Infinity;
  /** Incremented on each connect or disconnect, so that a superseded attempt can abort. */
  private order = 0;

  constructor(
    readonly id: string,
    private spec: ServerSpec,
    readonly trace: Trace,
    home: string,
    { listsOnDemand = false } = {},
  ) {
    super();
    this.catalog = new Catalog(this.onChange, listsOnDemand);
    this.calls = new Calls(trace.history);
    trace.silence(spec.silenced ?? []);
    const recorder = (): Run['recorder'] => {
      if (!this.run)
        throw new InputError('Connect first, so that the server can say what it needs.');
      return this.run.recorder;
    };
    this.authorizer = new Authorizer(home, {
      spec: () => this.spec,
      recorder,
      onChange: this.onChange,
    });
  }

  /** The part of `state` that costs nothing. The whole reads the stored credentials. */
  get standing(): Pick<ConnectionState, 'status' | 'diagnosis' | 'handshake'> {
    const { status, diagnosis, handshake } = this;
    return { status, diagnosis, handshake };
  }

  get state(): ConnectionState {
    const { id, spec, trace } = this;
    return {
      id,
      spec,
      ...this.standing,
      lists: this.catalog.lists,
      earlierTools: this.catalog.earlierTools,
      ...this.onSave.state,
      questions: this.questions.state,
      subscriptions: this.subscriptions.uris,
      authorization: this.authorizer.state,
      tracePath: trace.path,
      traceFault: trace.fault,
    };
  }

  get session(): Session {
    return this.attachment().session;
  }

  /** How another client gets to the server. */
  get reach(): Reach {
    const reach = this.run?.reach;
    if (!reach) throw new InputError(NOT_CONNECTED);
    return reach;
  }

  /** Connects, after ending the current run if there is one. Resolves once connected or failed. */
  async restart(spec = this.spec, opening: Opening = {}): Promise<void> {
    if (this.closed) return;
    const order = ++this.order;
    this.adopt(spec);
    this.detach();
    this.authorizer.reset();
    this.setStatus('Connecting');
    if (this.run) await this.run.end();
    if (order !== this.order) return;

    this.onSave.dropStaleBytecode();
    if (!spec.servesAt || spec.servesAt !== this.known?.servesAt) this.known = undefined;
    let retry = await this.startRun(order, opening);
    while (retry && order === this.order) {
      this.spec = { ...this.spec, servesAt: retry.servesAt };
      this.known = retry;
      this.setStatus('Connecting');
      retry = await this.startRun(order, {});
    }
  }

  async disconnect(): Promise<void> {
    const order = ++this.order;
    this.detach();
    await this.run?.end();
    if (order === this.order) this.setStatus('Disconnected');
  }

  /** For good: nothing that is still under way, such as a sign-in, can start it again. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([this.disconnect(), this.onSave.follow(undefined)]);
    this.trace.close();
  }

  /** Resolves once no list is loading. */
  async listed(): Promise<void> {
    while (LIST_KINDS.some((kind) => this.catalog.lists[kind].status === 'loading'))
      await once(this, 'change');
  }

  /** Sees a call through to its result. Throws only if it could not be sent. */
  async call(
    subject: string,
    method: string,
    given?: JsonObject,
    { isRerun = false } = {},
  ): Promise<Outcome> {
    const { session, detachment } = this.attachment();
    const { params, headers } =
      method === 'tools/call'
        ? prepareToolCall(given, this.catalog.tool(stringAt(given, 'name')), session, this.spec)
        : { params: given };
    const call = new Call(session, this.questions, detachment.signal);
    this.calls.add(subject, call);
    call.isRerun = isRerun;
    this.onSave.noteCall(subject, given);
    const outcome = await this.onSave.during('call', call.run(method, params, headers));
    this.emit('reread');
    const unsent = call.firstRow === undefined && outcome.diagnosis;
    if (unsent) throw new InputError([unsent.cause, ...unsent.evidence].join(' '));
    return outcome;
  }

  /** Resolves with the History row of the text, or of its last line. */
  async sendByHand(text: string): Promise<number> {
    const { byHand } = this;
    if (!byHand) throw new InputError(NOT_CONNECTED);
    // Over stdio, the server takes each line for a message.
    const frames = addressOf(this.spec) ? [text] : text.replace(/\n$/, '').split('\n');
    let row = 0;
    for (const frame of frames)
      row = await byHand.send(
        frame,
        (message = {}) => toolFacts(message, this.catalog, this.handshake).paramHeaders,
      );
    return row;
  }

  /** What another client would need to make a request. */
  snippet(method: string, params: JsonObject): Snippet {
    const { reach } = this;
    if (!this.handshake) throw new InputError(NO_HANDSHAKE);
    const { spec, catalog, handshake } = this;
    const version = handshake.protocolVersion;
    return {
      spec,
      reach,
      version,
      method,
      params,
      ...toolFacts({ method, params }, catalog, handshake),
    };
  }

  configure(settings: LiveSettings): void {
    this.adopt({ ...this.spec, ...settings });
    this.onChange();
    // A modern server is told nothing: it gets the settings with each request.
    const session = this.attached?.session;
    if (!session || session.isModern) return;
    if (settings.roots && !this.spec.without?.includes('roots'))
      session.notify('notifications/roots/list_changed');
    if (settings.logLevel) this.sendLogLevel(session);
  }

  /** With a new token, picks up what was refused without one, except the user's own calls. */
  async resumeAuthorized(): Promise<void> {
    if (this.byHand) this.catalog.retryFailed();
    else await this.restart();
  }

  private async startRun(order: number, opening: Opening): Promise<Retry | undefined> {
    this.trace.history.problems.markResolved();
    const { spec, questions, authorizer, known, onSave } = this;
    const run = (this.run = new Run(
      spec,
      this.trace,
      { spec: () => this.spec, questions, authorizer },
      {
        onWaiting: (diagnosis) => {
          this.setStatus('Connecting', diagnosis);
        },
        onConnected: (byHand, session) => {
          this.byHand = byHand;
          this.handshake = session?.handshake;
          if (session) this.attach(session);
          this.setStatus('Connected');
        },
        onEnd: (diagnosis, isWorthReopening) => {
          if (order === this.order) this.lose(diagnosis, isWorthReopening);
        },
      },
    ));
    run.recorder.on('notification', (message) => {
      this.catalog.notice(message);
      this.subscriptions.notice(message);
    });
    // The server is spawned first, and the watcher loads while it starts.
    const starting = onSave.during('start', run.start({ ...opening, known }));
    const [retry] = await Promise.all([starting, onSave.follow(spec)]);
    return retry;
  }

  private adopt(spec: ServerSpec): void {
    const isSilencedAnew = spec.silenced !== this.spec.silenced;
    this.spec = spec;
    if (!isSilencedAnew) return;
    this.trace.silence(spec.silenced ?? []);
    this.emit('reread');
  }

  private async restartAndList(saved: string[]): Promise<boolean> {
    const order = this.order + 1;
    await this.restart(this.spec, { saved });
    while (order === this.order && this.catalog.lists.tools.status === 'loading')
      await once(this, 'change');
    return order === this.order && this.status === 'Connected';
  }

  private attachment(): NonNullable<Connection['attached']> {
    if (!this.attached) throw new InputError(this.byHand ? NO_HANDSHAKE : NOT_CONNECTED);
    return this.attached;
  }

  private attach(session: Session): void {
    const detachment = new AbortController();
    this.attached = { session, detachment };
    if (!session.isModern) this.sendLogLevel(session);
    this.subscriptions.attach(session, session.capabilities, detachment.signal);
    this.catalog.attach(session, session.capabilities);
  }

  private detach(): void {
    this.attached?.detachment.abort();
    this.attached = this.byHand = undefined;
    this.catalog.detach();
  }

  private lose(diagnosis: Diagnosis | undefined, isWorthReopening: boolean): void {
    this.detach();
    if (isWorthReopening && performance.now() - this.lastReopened > MIN_MS_BETWEEN_REOPENINGS) {
      this.lastReopened = performance.now();
      void this.restart();
    } else {
      this.setStatus('Failed', diagnosis);
    }
  }

  private sendLogLevel(session: Session): void {
    if (this.spec.logLevel) void session.request('logging/setLevel', { level: this.spec.logLevel });
  }

  private setStatus(status: ConnectionStatus, diagnosis?: Diagnosis): void {
    this.status = status;
    this.diagnosis = diagnosis;
    this.onChange();
  }
}
