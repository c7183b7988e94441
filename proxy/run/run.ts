import { once } from 'node:events';
import type { TransportConfig } from '@/lib/copy/snippet';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { maskUrl } from '@/lib/masking/redact';
import { addressOf, describeTarget } from '@/lib/target/target';
import type { OpenChannel } from '@/proxy/client/handshake';
import { Requests } from '@/proxy/client/requests';
import { DEFAULT_TIMEOUT_MS, Session } from '@/proxy/client/session';
import { withFirstFailure } from '@/proxy/diagnosis/handshake';
import {
  describeStartTimeout,
  diagnoseAnswerAtEnd,
  diagnoseNotListening,
  diagnoseServesHttp,
  diagnoseSlowStart,
} from '@/proxy/diagnosis/wire';
import { StartedServer } from '@/proxy/launch/started-server';
import { Pipeline, type Step } from '@/proxy/pipeline/pipeline';
import type { Trace } from '@/proxy/store/trace';
import type { Channel } from '@/proxy/transports/channel';
import type { HttpLink } from './http-link';
import { ProcessLink } from './process-link';
import type { RunContext } from './run-context';
import { SilentStart, type Retry } from './silent-start';

const SLOW_START_MS = 1500;

/** The connection that a run belongs to. */
export interface RunOwner extends Pick<RunContext, 'currentSpec' | 'questions' | 'authorizer'> {
  trace: Trace;
  steps: readonly Step[];
  onWaiting(diagnosis: Diagnosis): void;
  /** There is no session if the user is to make the handshake by hand. */
  onConnected(channel: Channel, session?: Session): void;
  onEnd(diagnosis: Diagnosis | undefined, isWorthReopening: boolean): void;
}

export interface StartOptions {
  /** The saved files that caused this restart. */
  saved?: string[];
  /** The server's process, if it was started early to save time. */
  started?: StartedServer;
  /** What an earlier run found out about the server. */
  discovered?: Retry;
  /** Replaces the spec's `exitGraceMs` for this run. */
  exitGraceMs?: number;
}

/** One connection to a server, from its start to its end. */
export class Run {
  readonly requests: Requests;
  /** The `seq` of the run's `start` event. */
  startSeq: number | undefined;
  private readonly context: RunContext;
  private readonly ended = new AbortController();
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly url: string | undefined;
  private process: ProcessLink | undefined;
  private http: HttpLink | undefined;
  private ending: Promise<void> | undefined;
  private silentStart: SilentStart | undefined;
  private retry: Retry | undefined;
  private hasTimedOut = false;

  constructor(private readonly owner: RunOwner) {
    const { currentSpec, questions, authorizer, trace, steps } = owner;
    this.requests = new Requests(new Pipeline(trace, steps));
    this.context = {
      spec: currentSpec(),
      currentSpec,
      questions,
      authorizer,
      requests: this.requests,
      signal: this.ended.signal,
      opening: {},
      fail: (...reason) => void this.end(...reason),
    };
    this.url = addressOf(this.context.spec);
  }

  get transportConfig(): TransportConfig | undefined {
    return (this.url ? this.http : this.process)?.transportConfig;
  }

  /** Resolves once connected or ended. With a retry, the run has ended without telling its owner. */
  async start(options: StartOptions): Promise<Retry | undefined> {
    const { url, context } = this;
    const { spec } = context;
    const startMs = Math.max(spec.timeoutMs ?? DEFAULT_TIMEOUT_MS, spec.startTimeoutMs ?? 0);
    this.startSeq = this.requests.pipeline.lifecycle({
      phase: 'start',
      target: describeTarget(spec.target),
      url: url && maskUrl(url),
      saved: options.saved,
      configFaults: spec.origin?.faults,
    });
    this.timers.push(
      setInterval(() => {
        if (!this.process?.hasEnded) this.owner.onWaiting(this.describeWait());
      }, SLOW_START_MS),
      setTimeout(() => {
        this.hasTimedOut = true;
        void this.end(this.describeWait(startMs));
      }, startMs),
    );
    try {
      const opened = await this.open(options);
      // An answer can still arrive from a process that is being stopped.
      if (this.ending ?? this.process?.isStopping) return await this.outcome();
      this.stopTimers();
      void this.silentStart?.close();
      if (this.process) this.process.connected = true;
      this.owner.onConnected(opened.channel, this.beginSession(opened));
    } catch (error) {
      await this.end(error instanceof DiagnosedError ? error.diagnosis : unexpected(error));
    }
    return this.retry;
  }

  /** Resolves once nothing of the run is left. The first call's diagnosis is the one kept. */
  end(diagnosis?: Diagnosis, { isWorthReopening = false } = {}): Promise<void> {
    const first = diagnosis && withFirstFailure(this.context.opening.firstFailure, diagnosis);
    const advised = first && (this.process?.decoder.withAdvice(first) ?? first);
    return (this.ending ??= this.tearDown(advised, isWorthReopening));
  }

  private async outcome(): Promise<Retry | undefined> {
    const { signal } = this.ended;
    if (!signal.aborted) await once(signal, 'abort');
    return this.retry;
  }

  private async open({ started, discovered }: StartOptions): Promise<OpenChannel> {
    const { context } = this;
    const { spec, signal } = context;
    const { target, servesAt } = spec;
    if (target.kind === 'url') return this.dial(target.url);

    const process = (this.process = new ProcessLink(
      started ?? new StartedServer(target, spec),
      context,
      discovered?.foreignPorts ?? [],
    ));
    await process.noteLaunch();
    // An address that the user gave is not questioned.
    if (!this.ending && servesAt === discovered?.servesAt)
      this.silentStart = new SilentStart(process, spec, {
        fail: context.fail,
        retry: (retry) => {
          if (!this.ending) this.retry = retry;
          void this.end();
        },
      });
    if (servesAt === undefined) return process.open();
    return this.dial(await process.addresses.opened(servesAt, signal));
  }

  private beginSession({ channel, agreement }: OpenChannel): Session | undefined {
    if (!agreement) return undefined;
    const { protocolVersion } = agreement;
    const transport = channel.kind;
    this.requests.pipeline.lifecycle({ phase: 'connected', transport, protocolVersion });
    const { handshake } = this.owner.trace.history.model;
    return handshake && new Session(channel, this.context, agreement, handshake);
  }

  private async dial(address: string): Promise<OpenChannel> {
    const { HttpLink } = await import('./http-link');
    this.context.signal.throwIfAborted();
    this.http = new HttpLink(address, this.context);
    return this.http.open({ seekEndpoint: this.process !== undefined });
  }

  private describeWait(timedOutAfter?: number): Diagnosis {
    const output = this.process?.output.lines ?? [];
    const printedUrl = this.url ? undefined : this.process?.addresses.listening;
    if (printedUrl) return diagnoseServesHttp(printedUrl, output);
    if (this.url && this.process && !this.http) return diagnoseNotListening(this.url, output);
    const stalled = this.http?.describeStall(timedOutAfter);
    if (stalled) return stalled;
    const method = this.context.opening.awaitedMethod;
    const awaited =
      method === undefined && this.url
        ? { url: maskUrl(this.url) }
        : { method: method ?? 'initialize' };
    const waiting = diagnoseSlowStart(awaited, output, this.url === undefined);
    if (timedOutAfter === undefined) return waiting;
    return {
      ...waiting,
      cause: describeStartTimeout(awaited, timedOutAfter),
      fix: msg`${waiting.fix} To wait longer, raise the timeout (--timeout).`,
    };
  }

  private async tearDown(reason: Diagnosis | undefined, isWorthReopening: boolean): Promise<void> {
    const { process, hasTimedOut } = this;
    this.stopTimers();
    const searchClosed = this.silentStart?.close();
    if (!reason) await this.http?.endSession();
    await this.http?.close();
    // After a timeout, the end of its input makes a server exit and write what it never flushed.
    const wasSilent = hasTimedOut && !process?.hasSpoken;
    const { exitCode, signal, exitedByItself } =
      (await process?.stop(wasSilent ? { readsInput: true } : {})) ?? {};
    await searchClosed;
    const diagnosis =
      reason && wasSilent && process?.hasSpoken ? diagnoseAnswerAtEnd(reason) : reason;
    this.requests.pipeline.lifecycle({ phase: 'end', exitCode, signal, exitedByItself, diagnosis });
    this.requests.end(diagnosis);
    this.ended.abort();
    if (!this.retry) this.owner.onEnd(diagnosis, isWorthReopening);
  }

  private stopTimers(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }
}

function unexpected(error: unknown): Diagnosis {
  if (error instanceof InputError)
    return { cause: msg`The server's settings cannot be used.`, evidence: [], fix: error.message };
  return {
    cause: msg`The connection could not be opened.`,
    evidence: [messageOf(error)],
    fix: msg`Check the command, its directory and its environment.`,
  };
}
