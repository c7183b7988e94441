import { EventEmitter } from 'node:events';
import type { ConnectionState } from '@/lib/bridge/state';
import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { mapLists } from '@/lib/protocol/lists';
import { splitCommandLine } from '@/lib/target/command-line';
import type { LiveSettings, Target } from '@/lib/target/spec';
import { parseTarget } from '@/lib/target/target';
import { followTrace, SLICE_BYTES } from '@/proxy/store/follow-trace';
import { Trace } from '@/proxy/store/trace';
import { isBeingWritten } from '@/proxy/store/trace-writers';

/** Drawing each batch of a large file's rows would take the processor from reading it. */
const READING_REFRESH_MS = 250;

const NO_AUTHORIZATION = {
  needed: false,
  neededScope: undefined,
  busy: false,
  signInUrl: undefined,
  steps: [],
  failure: undefined,
  token: undefined,
};

/** A trace file that the page shows like a connection. It cannot start or send anything. */
export class OpenedTrace extends EventEmitter<{ change: []; reread: [] }> {
  readonly trace: Trace;
  private readonly closing = new AbortController();
  private phase: NonNullable<ConnectionState['recording']>['phase'] = 'reading';
  private silenced: string[] | undefined;
  private readonly refreshing: NodeJS.Timeout;
  private fault: Diagnosis | undefined;

  /** Throws if the file is no trace. */
  constructor(
    readonly id: string,
    path: string,
  ) {
    super();
    this.trace = new Trace(path, 'read');
    this.trace.history.model.onChange = () => this.emit('change');
    this.trace.read({ isGrowing: isBeingWritten(path), maxBytes: SLICE_BYTES });
    this.refreshing = setInterval(() => this.emit('reread'), READING_REFRESH_MS);
    void this.follow();
  }

  /** Aborted when the trace is closed. */
  get closed(): AbortSignal {
    return this.closing.signal;
  }

  /** Whether the file may have more events. */
  get isLive(): boolean {
    return this.phase !== 'ended';
  }

  /** Until the end of the file is first reached, pages hear of new events only by `reread`. */
  get isReading(): boolean {
    return this.phase === 'reading';
  }

  get state(): ConnectionState {
    const { id, trace, phase, silenced } = this;
    const { start, diagnosis, handshake, clientName, lists, earlierTools } = trace.history.model;
    return {
      id,
      spec: { target: targetOf(start?.target ?? ''), cwd: start?.cwd, silenced },
      status: 'Disconnected',
      diagnosis: diagnosis && { ...diagnosis, suggestedUrl: undefined },
      handshake,
      // A failed listing cannot be tried again here, so the last complete one is shown if there is one.
      lists: mapLists((kind) => lists.complete.get(kind) ?? lists.latest[kind]),
      earlierTools,
      watch: undefined,
      reruns: [],
      questions: [],
      subscriptions: [],
      authorization: NO_AUTHORIZATION,
      tracePath: trace.path,
      traceFault: this.fault,
      recording: {
        phase,
        host: clientName,
        damagedLines: trace.damagedLines,
        hasConversations: trace.history.modelRows.conversations.size > 0,
        // A filtered export may lack the start.
        isModelTap: start ? start.modelApi === true : trace.history.modelRows.tapped.length > 0,
        cutOff: phase === 'ended' ? trace.ending.cutOff : undefined,
      },
    };
  }

  configure({ silenced }: LiveSettings): void {
    this.silenced = silenced;
    this.trace.silence(silenced ?? []);
    this.emit('reread');
    this.emit('change');
  }

  close(): Promise<void> {
    this.closing.abort();
    clearInterval(this.refreshing);
    this.trace.close();
    return Promise.resolve();
  }

  private async follow(): Promise<void> {
    try {
      await followTrace(this.trace, this.closing.signal, (isLive) => {
        this.setPhase(isLive ? 'live' : 'ended');
      });
    } catch (error) {
      this.fault = {
        cause: msg`The trace can no longer be read.`,
        evidence: [messageOf(error)],
        fix: msg`Close it, and open it again.`,
      };
      this.setPhase('ended');
      // The fault is new even if the phase is not.
      this.emit('change');
    }
  }

  private setPhase(phase: 'live' | 'ended'): void {
    if (phase === this.phase) return;
    this.phase = phase;
    clearInterval(this.refreshing);
    this.emit('change');
    this.emit('reread');
  }
}

/** The target is only shown, and offered in the connect form. It is never started from here. */
function targetOf(described: string): Target {
  if (described === 'demo') return { kind: 'demo' };
  try {
    const [first = '', ...args] = splitCommandLine(described);
    return parseTarget(first, args);
  } catch {
    return { kind: 'command', command: described, args: [] };
  }
}
