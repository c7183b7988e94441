import { EventEmitter, once } from 'node:events';
import type { ConnectionState, ConnectionStatus } from '@/lib/bridge/state';
import type { TransportConfig, Snippet } from '@/lib/copy/snippet';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { stringAt, type JsonObject } from '@/lib/json/value';
import { LIST_KINDS, type ListKind } from '@/lib/protocol/lists';
import { kindOf } from '@/lib/protocol/message';
import { CONSOLE_SUBJECT, subjectNamedBy } from '@/lib/session/calls';
import type { Handshake } from '@/lib/session/state';
import type { LiveSettings, ServerSpec } from '@/lib/target/spec';
import { addressOf } from '@/lib/target/target';
import { Call, type CallOutcome } from '@/proxy/client/call';
import { Questions } from '@/proxy/client/questions';
import { SentByHand } from '@/proxy/client/send-by-hand';
import type { Session } from '@/proxy/client/session';
import { secretsGivenTo } from '@/proxy/configs/spec-secrets';
import { Authorizer } from '@/proxy/oauth/authorizer';
import { Frame } from '@/proxy/pipeline/frame';
import type { Pipeline, RecordedFrame, Step } from '@/proxy/pipeline/pipeline';
import { Run, type StartOptions } from '@/proxy/run/run';
import type { Retry } from '@/proxy/run/silent-start';
import { rememberSecrets } from '@/proxy/store/fingerprints';
import type { Trace } from '@/proxy/store/trace';
import type { Channel } from '@/proxy/transports/channel';
import { RestartOnSave } from '@/proxy/watch/restart-on-save';
import { Catalog } from './catalog';
import { RunningCalls, type CallOptions } from './running-calls';
import { Subscriptions } from './subscriptions';
import { prepareToolCall, toolFacts } from './tool-call';

/** A server that loses each session as soon as it is opened is not reopened for ever. */
const MIN_MS_BETWEEN_REOPENINGS = 2000;

const NOT_CONNECTED = msg`The server is not connected. Connect it first.`;
const NO_HANDSHAKE = msg`This needs a handshake. Reopen the connection with one, in the Console.`;

interface Events {
  change: [];
  /** The problems or check results to show have changed, though nothing was added to the trace. */
  reread: [];
}

interface ConnectionOptions {
  /** If true, a list is loaded only when a program asks for it. */
  listsOnDemand?: boolean;
  steps?: readonly Step[];
}

/** One server as the user knows it: a series of runs that share a trace. */
export class Connection extends EventEmitter<Events> {
  private readonly onChange = (): boolean => this.emit('change');
  readonly questions = new Questions(
    () => this.spec,
    () => this.trace.history.model.agreed,
    this.onChange,
  );
  readonly subscriptions = new Subscriptions({
    read: (uri, parent, subject) => this.call('resources/read', { uri }, { parent, subject }),
    onChange: this.onChange,
  });
  readonly onSave = new RestartOnSave({
    status: () => this.status,
    restart: (saved) => this.restartAndList(saved),
    isToolGone: (name) => !this.catalog.lists.tools.diagnosis && !this.catalog.tool(name),
    callTool: (subject, params) =>
      this.call('tools/call', params, { subject, parent: this.run?.startSeq }),
    onChange: this.onChange,
  });
  private readonly sentByHand = new SentByHand({
    isPending: (row) => this.trace.history.statusAt(row) === 'pending',
    onChange: this.onChange,
  });
  private readonly runningCalls = new RunningCalls();
  readonly catalog: Catalog;
  readonly authorizer: Authorizer;
  /** Each ends some work that belongs to the connection. `close` waits for them. */
  readonly cleanUps = new Set<() => Promise<void>>();
  private status: ConnectionStatus = 'Disconnected';
  private diagnosis: Diagnosis | undefined;
  private handshake: Handshake | undefined;
  private run: Run | undefined;
  private attached: { session: Session; detachment: AbortController } | undefined;
  /** Set while connected, even without a handshake. */
  private channel: Channel | undefined;
  /** What a run found out about the address that the server printed. */
  private discovered: Retry | undefined;
  private closed = false;
  private lastReopened = -Infinity;
  /** Incremented on each connect or disconnect, so that a superseded attempt can abort. */
  private attempt = 0;

  constructor(
    readonly id: string,
    private spec: ServerSpec,
    readonly trace: Trace,
    private readonly home: string,
    private readonly options: ConnectionOptions = {},
  ) {
    super();
    this.catalog = new Catalog(trace.history.model, this.onChange, options.listsOnDemand ?? false);
    trace.silence(spec.silenced ?? []);
    this.authorizer = new Authorizer(home, {
      spec: () => this.spec,
      pipeline: () => this.pipeline,
      onChange: this.onChange,
    });
  }

  /** The part of `state` that is cheap to get. `state` also reads the stored credentials. */
  get summary(): Pick<ConnectionState, 'status' | 'diagnosis' | 'handshake'> {
    const { status, diagnosis, handshake } = this;
    return { status, diagnosis, handshake };
  }

  get state(): ConnectionState {
    const { id, spec, trace } = this;
    return {
      id,
      spec,
      ...this.summary,
      lists: this.catalog.lists,
      earlierTools: trace.history.model.earlierTools,
      ...this.onSave.state,
      questions: this.questions.state,
      subscriptions: this.subscriptions.state,
      consoleRow: this.sentByHand.lastRow,
      authorization: this.authorizer.state,
      tracePath: trace.path,
      traceFault: trace.fault,
    };
  }

  /** How many times it was told to connect or disconnect. */
  get attempts(): number {
    return this.attempt;
  }

  get session(): Session {
    return this.attachment().session;
  }

  /** Records in the latest run, even if that has ended. */
  get pipeline(): Pipeline {
    if (!this.run)
      throw new InputError(msg`Connect first, so that the server can say what it needs.`);
    return this.run.requests.pipeline;
  }

  /** How another client gets to the server. */
  get transportConfig(): TransportConfig {
    const config = this.run?.transportConfig;
    if (!config) throw new InputError(NOT_CONNECTED);
    return config;
  }

  /** Connects, after ending the current run if there is one. Resolves once connected or failed. */
  async restart(spec = this.spec, options: StartOptions = {}): Promise<void> {
    if (this.closed) return;
    const attempt = ++this.attempt;
    this.setSpec(spec);
    this.detach();
    this.authorizer.reset();
    this.setStatus('Connecting');
    if (this.run) await this.run.end();
    if (attempt !== this.attempt) return;

    this.onSave.dropStaleBytecode();
    if (!spec.servesAt || spec.servesAt !== this.discovered?.servesAt) this.discovered = undefined;
    let retry = await this.startRun(attempt, options);
    while (retry && attempt === this.attempt) {
      this.spec = { ...this.spec, servesAt: retry.servesAt };
      this.discovered = retry;
      this.setStatus('Connecting');
      retry = await this.startRun(attempt, {});
    }
  }

  async disconnect(): Promise<void> {
    const attempt = ++this.attempt;
    this.detach();
    await this.run?.end();
    if (attempt === this.attempt) this.setStatus('Disconnected');
  }

  /** Disconnects for good: nothing that is still under way, such as a sign-in, can connect again. */
  async close(): Promise<void> {
    this.closed = true;
    const cleanUps = Array.from(this.cleanUps, (cleanUp) => cleanUp());
    await Promise.all([this.disconnect(), this.onSave.follow(undefined), ...cleanUps]);
    this.trace.close();
  }

  /** Resolves once none of these lists is loading. */
  async listed(kinds: readonly ListKind[] = LIST_KINDS): Promise<void> {
    while (kinds.some((kind) => this.catalog.lists[kind].status === 'loading'))
      await once(this, 'change');
  }

  /** Makes a call, through any rounds of input or a task. Throws only if it could not be sent. */
  async call(method: string, given?: JsonObject, options: CallOptions = {}): Promise<CallOutcome> {
    const { session, detachment } = this.attachment();
    const { params, headers } =
      method === 'tools/call'
        ? prepareToolCall(given, this.catalog.tool(stringAt(given, 'name')), session, this.spec)
        : { params: given };
    const named = subjectNamedBy(method, given);
    const { subject = named ?? method, parent } = options;
    if (options.subject) this.onSave.noteCall(subject, given);

    const call = new Call(session, this.questions, detachment.signal);
    const request = { method, params, headers, parent, ...(subject !== named && { subject }) };
    const running = this.runningCalls.run(call, request, { ...options, subject });
    const outcome = await this.onSave.during('call', running);
    const unsent = outcome.id === undefined && outcome.diagnosis;
    if (unsent) throw new InputError([unsent.cause, ...unsent.evidence].join(' '));
    return outcome;
  }

  isFromChat({ seq, keys }: RecordedFrame, run: Pipeline): boolean {
    return run === this.run?.requests.pipeline && this.runningCalls.isFromChat(keys?.call ?? seq);
  }

  cancelCalls(subject: string): void {
    if (subject === CONSOLE_SUBJECT) this.sentByHand.cancel();
    this.runningCalls.cancel(subject);
  }

  /** Resolves with the History row of the text, or of its last line. */
  async sendByHand(text: string): Promise<number> {
    const { channel, run, catalog, handshake } = this;
    if (!channel || !run) throw new InputError(NOT_CONNECTED);
    // Over stdio, the server takes each line for a message.
    const texts = addressOf(this.spec) ? [text] : text.replace(/\n$/, '').split('\n');
    let row = 0;
    for (const frame of texts.map((raw) => new Frame({ raw }))) {
      for (const message of frame.messages) this.attached?.session.reserve(message);
      const request = frame.messages.find((message) => kindOf(message) === 'request') ?? {};
      const headers = toolFacts(request, catalog, handshake).paramHeaders;
      row = await this.sentByHand.send(channel, run.requests, { frame, headers });
    }
    return row;
  }

  /** What another client would need to make a request. */
  snippet(method: string, params: JsonObject): Snippet {
    const { transportConfig: config } = this;
    if (!this.handshake) throw new InputError(NO_HANDSHAKE);
    const { spec, catalog, handshake } = this;
    const facts = toolFacts({ method, params }, catalog, handshake);
    return { spec, config, version: handshake.protocolVersion, method, params, ...facts };
  }

  /** Replaces the settings without a restart. */
  amend(spec: ServerSpec): void {
    this.setSpec(spec);
    this.onChange();
  }

  configure(settings: LiveSettings): void {
    this.amend({ ...this.spec, ...settings });
    // A modern server is told nothing: it gets the settings with each request.
    const session = this.attached?.session;
    if (!session || session.isModern) return;
    if (settings.roots && !this.spec.without?.includes('roots'))
      session.notify('notifications/roots/list_changed');
    if (settings.logLevel) this.sendLogLevel(session);
  }

  /** After a sign-in, retries the connection or the lists that were refused. Calls are not retried. */
  async resumeAuthorized(): Promise<void> {
    if (this.channel) this.catalog.retryFailed();
    else await this.restart();
  }

  private async startRun(attempt: number, options: StartOptions): Promise<Retry | undefined> {
    this.trace.history.problems.markResolved();
    const { spec, trace, questions, authorizer, discovered, onSave } = this;
    const { exitGraceMs } = options;
    const run = (this.run = new Run({
      trace,
      questions,
      authorizer,
      steps: this.options.steps ?? [],
      currentSpec: () => (exitGraceMs ? { ...this.spec, exitGraceMs } : this.spec),
      onWaiting: (diagnosis) => {
        this.setStatus('Connecting', diagnosis);
      },
      onConnected: (channel, session) => {
        this.channel = channel;
        this.handshake = session?.handshake;
        if (session) this.attach(session);
        this.setStatus('Connected');
      },
      onEnd: (diagnosis, isWorthReopening) => {
        if (attempt === this.attempt) this.onRunLost(diagnosis, isWorthReopening);
      },
    }));
    run.requests.on('message', (message, seq) => {
      this.catalog.onNotification(message);
      this.subscriptions.onNotification(message, seq);
    });
    // The server is spawned first, and the watcher loads while it starts.
    const starting = onSave.during('start', run.start({ ...options, discovered }));
    rememberSecrets(this.home, secretsGivenTo(spec));
    const [retry] = await Promise.all([starting, onSave.follow(spec)]);
    return retry;
  }

  private setSpec(spec: ServerSpec): void {
    const hasSilencedChanged = spec.silenced !== this.spec.silenced;
    this.spec = spec;
    if (!hasSilencedChanged) return;
    this.trace.silence(spec.silenced ?? []);
    this.emit('reread');
  }

  private async restartAndList(saved: string[]): Promise<boolean> {
    const attempt = this.attempt + 1;
    await this.restart(this.spec, { saved });
    while (attempt === this.attempt && this.catalog.lists.tools.status === 'loading')
      await once(this, 'change');
    return attempt === this.attempt && this.status === 'Connected';
  }

  private attachment(): NonNullable<Connection['attached']> {
    if (!this.attached) throw new InputError(this.channel ? NO_HANDSHAKE : NOT_CONNECTED);
    return this.attached;
  }

  private attach(session: Session): void {
    const detachment = new AbortController();
    this.attached = { session, detachment };
    if (!session.isModern) this.sendLogLevel(session);
    this.subscriptions.attach(session, detachment.signal);
    this.catalog.attach(session);
  }

  private detach(): void {
    this.attached?.detachment.abort();
    this.attached = this.channel = undefined;
    this.catalog.detach();
  }

  private onRunLost(diagnosis: Diagnosis | undefined, isWorthReopening: boolean): void {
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
