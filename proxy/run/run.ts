import { once } from 'node:events';
import type { Reach } from '@/lib/copy/snippet';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import { InputError, messageOf } from '@/lib/errors';
import { stringAt } from '@/lib/json/value';
import { maskUrl } from '@/lib/masking/redact';
import { readOffers, readServerInfo } from '@/lib/protocol/server-info';
import type { TransportKind } from '@/lib/protocol/transport';
import type { ServerSpec } from '@/lib/target/spec';
import { addressOf, describeTarget } from '@/lib/target/target';
import { ByHand } from '@/proxy/client/by-hand';
import type { Greeted, Greeting } from '@/proxy/client/handshake';
import { Session } from '@/proxy/client/session';
import { withFirstFailure } from '@/proxy/diagnosis/handshake';
import {
  diagnoseAnswerAtEnd,
  diagnoseNotListening,
  diagnoseServesHttp,
  diagnoseSlowStart,
  diagnoseTimeout,
} from '@/proxy/diagnosis/wire';
import { StartedServer } from '@/proxy/launch/started-server';
import { Recorder } from '@/proxy/pipeline/recorder';
import type { Trace } from '@/proxy/store/trace';
import type { HttpLink } from './http-link';
import { ProcessLink } from './process-link';
import type { ClientSide, RunContext } from './run-context';
import { SilentStart, type Retry } from './silent-start';

const DEFAULT_TIMEOUT_MS = 60_000;
const SLOW_START_MS = 1500;

export interface RunListener {
  onWaiting(diagnosis: Diagnosis): void;
  /** Without a session if there was no handshake. */
  onConnected(byHand: ByHand, session?: Session): void;
  onEnd(diagnosis: Diagnosis | undefined, isWorthReopening: boolean): void;
}

export interface Opening {
  /** The files whose saving brought the run on. */
  saved?: string[];
  /** Its process, if that was given a head start. */
  started?: StartedServer;
  /** What an earlier run found out about the server. */
  known?: Retry;
}

/** One connection to a server, from its start to its end. */
export class Run {
  readonly recorder: Recorder;
  private readonly ended = new AbortController();
  private readonly timers: NodeJS.Timeout[] = [];
  private readonly url: string | undefined;
  private process: ProcessLink | undefined;
  private http: HttpLink | undefined;
  private ending: Promise<void> | undefined;
  private silentStart: SilentStart | undefined;
  private retry: Retry | undefined;
  private hasTimedOut = false;

  constructor(
    private readonly spec: ServerSpec,
    trace: Trace,
    private readonly side: ClientSide,
    private readonly listener: RunListener,
  ) {
    this.recorder = new Recorder(trace);
    this.url = addressOf(spec);
  }

  get reach(): Reach | undefined {
    return (this.url ? this.http : this.process)?.reach;
  }

  /** Resolves once connected or ended. With a retry, the run has ended without telling its listener. */
  async start(opening: Opening): Promise<Retry | undefined> {
    const { spec, recorder, url } = this;
    const timeoutMs = spec.timeoutMs ?? DEFAULT_TIMEOUT_MS;
    const startMs = Math.max(timeoutMs, spec.startTimeoutMs ?? 0);
    recorder.lifecycle({
      phase: 'start',
      target: describeTarget(spec.target),
      url: url && maskUrl(url),
      saved: opening.saved,
      configFaults: spec.origin?.faults,
    });
    this.timers.push(
      setInterval(() => {
        if (!this.process?.hasEnded) this.listener.onWaiting(this.describeWait());
      }, SLOW_START_MS),
      setTimeout(() => {
        this.hasTimedOut = true;
        void this.end(this.describeWait(startMs));
      }, startMs),
    );
    try {
      const { transport, channel, greeting } = await this.greet(opening);
      // An answer can still arrive from a process that is being stopped.
      if (this.ending ?? this.process?.isStopping) return await this.outcome();
      this.stopTimers();
      void this.silentStart?.close();
      if (this.process) this.process.connected = true;
      this.listener.onConnected(
        new ByHand(channel, recorder),
        greeting && this.openSession(greeting, transport, timeoutMs),
      );
    } catch (error) {
      await this.end(error instanceof DiagnosedError ? error.diagnosis : unexpected(error));
    }
    return this.retry;
  }

  /** Resolves once nothing of the run is left. The first call's diagnosis is the one kept. */
  end(diagnosis?: Diagnosis, { isWorthReopening = false } = {}): Promise<void> {
    const first = diagnosis && withFirstFailure(this.recorder.firstFailure, diagnosis);
    const advised = first && (this.process?.decoder.withAdvice(first) ?? first);
    return (this.ending ??= this.tearDown(advised, isWorthReopening));
  }

  private async outcome(): Promise<Retry | undefined> {
    const { signal } = this.ended;
    if (!signal.aborted) await once(signal, 'abort');
    return this.retry;
  }

  private async greet({ started, known }: Opening): Promise<Greeted> {
    const { spec, recorder } = this;
    const { target, servesAt } = spec;
    const { signal } = this.ended;
    const context: RunContext = {
      spec,
      recorder,
      signal,
      side: this.side,
      fail: (...reason) => void this.end(...reason),
    };
    if (target.kind === 'url') return this.dial(target.url, context);

    const process = (this.process = new ProcessLink(
      started ?? new StartedServer(target, spec),
      context,
      known?.foreignPorts ?? [],
    ));
    await process.noteLaunch();
    // An address that the user gave is not questioned.
    if (!this.ending && servesAt === known?.servesAt)
      this.silentStart = new SilentStart(process, spec, {
        fail: context.fail,
        retry: (retry) => {
          if (!this.ending) this.retry = retry;
          void this.end();
        },
      });
    if (servesAt === undefined) return process.greet();
    return this.dial(await process.addresses.opened(servesAt, signal), context);
  }

  private openSession(
    { client, protocolVersion, answer }: Greeting,
    transport: TransportKind,
    timeoutMs: number,
  ): Session {
    this.recorder.lifecycle({ phase: 'connected', transport, protocolVersion });
    const { identity, capabilities } = readServerInfo(answer.response.result);
    const handshake = {
      response: answer.ref,
      transport,
      protocolVersion,
      serverName: stringAt(identity, 'name'),
      serverVersion: stringAt(identity, 'version'),
      offers: readOffers(capabilities),
    };
    return new Session(client, this.recorder, handshake, capabilities, this.side, timeoutMs);
  }

  private async dial(address: string, context: RunContext): Promise<Greeted> {
    const { HttpLink } = await import('./http-link');
    context.signal.throwIfAborted();
    this.http = new HttpLink(address, context);
    return this.http.greet({ seekEndpoint: this.process !== undefined });
  }

  private describeWait(timedOutAfter?: number): Diagnosis {
    const output = this.process?.output.lines ?? [];
    const printedUrl = this.url ? undefined : this.process?.addresses.listening;
    if (printedUrl) return diagnoseServesHttp(printedUrl, output);
    if (this.url && this.process && !this.http) return diagnoseNotListening(this.url, output);
    const stalled = this.http?.describeStall(timedOutAfter);
    if (stalled) return stalled;
    const awaited =
      this.recorder.latest?.method ?? (this.url ? `at ${maskUrl(this.url)}` : 'initialize');
    const waiting = diagnoseSlowStart(awaited, output, this.url === undefined);
    if (timedOutAfter === undefined) return waiting;
    const { cause } = diagnoseTimeout(awaited, timedOutAfter);
    return {
      ...waiting,
      cause,
      fix: `${waiting.fix} To wait longer, raise the timeout (--timeout).`,
    };
  }

  private async tearDown(reason: Diagnosis | undefined, isWorthReopening: boolean): Promise<void> {
    const { process, hasTimedOut } = this;
    this.stopTimers();
    const searchClosed = this.silentStart?.close();
    if (!reason) await this.http?.sayFarewell();
    await this.http?.close();
    // After a timeout, the end of its input makes a server exit and write what it never flushed.
    const wasSilent = hasTimedOut && !process?.hasSpoken;
    const { exitCode, signal, exitedByItself } =
      (await process?.stop(wasSilent ? { readsInput: true } : {})) ?? {};
    await searchClosed;
    const diagnosis =
      reason && wasSilent && process?.hasSpoken ? diagnoseAnswerAtEnd(reason) : reason;
    this.recorder.end({ exitCode, signal, exitedByItself, diagnosis });
    this.ended.abort();
    if (!this.retry) this.listener.onEnd(diagnosis, isWorthReopening);
  }

  private stopTimers(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }
}

function unexpected(error: unknown): Diagnosis {
  if (error instanceof InputError)
    return { cause: "The server's settings cannot be used.", evidence: [], fix: error.message };
  return {
    cause: 'The connection could not be opened.',
    evidence: [messageOf(error)],
    fix: 'Check the command, its directory and its environment.',
  };
}
