import { EventEmitter } from 'node:events';
import type { ConnectionState } from '@/lib/bridge/state';
import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { mapLists } from '@/lib/protocol/lists';
import type { RecordedServer } from '@/lib/session/recorded-server';
import type { CallState, ListState } from '@/lib/session/state';
import { splitCommandLine } from '@/lib/target/command-line';
import type { LiveSettings, Target } from '@/lib/target/spec';
import { parseTarget } from '@/lib/target/target';
import { followTrace, SLICE_BYTES } from '@/proxy/store/follow-trace';
import { recordedServerOf } from '@/proxy/store/recorded-server';
import { Trace } from '@/proxy/store/trace';
import { isBeingWritten } from '@/proxy/store/trace-writers';

const NO_AUTHORIZATION = {
  needed: false,
  neededScope: undefined,
  busy: false,
  signInUrl: undefined,
  steps: [],
  failure: undefined,
  token: undefined,
};

/** A trace that the page looks at as at a connection. It has no way to start or send anything. */
export class Recording extends EventEmitter<{ change: []; reread: [] }> {
  readonly trace: Trace;
  readonly calls = { states: (subject: string): CallState[] => this.callsAbout(subject) };
  private readonly server: RecordedServer;
  private readonly closing = new AbortController();
  private phase: NonNullable<ConnectionState['recording']>['phase'] = 'reading';
  private silenced: string[] | undefined;
  private fault: Diagnosis | undefined;

  /** Throws if the file is no trace. */
  constructor(
    readonly id: string,
    path: string,
  ) {
    super();
    this.trace = new Trace(path, 'read');
    this.server = recordedServerOf(this.trace);
    this.trace.read({ isGrowing: isBeingWritten(path), maxBytes: SLICE_BYTES });
    void this.follow();
  }

  get state(): ConnectionState {
    const { id, server, trace, phase, silenced } = this;
    const { start, handshake, clientName, listings } = server;
    return {
      id,
      spec: { target: targetOf(start?.target ?? ''), cwd: start?.cwd, silenced },
      status: 'Disconnected',
      diagnosis: server.diagnosis && { ...server.diagnosis, suggestedUrl: undefined },
      handshake,
      lists: mapLists((kind): ListState => {
        const { pages = [], count = 0 } = listings.get(kind) ?? {};
        return { status: pages.length > 0 ? 'loaded' : 'unasked', pages, count };
      }),
      earlierTools: [],
      watch: undefined,
      reruns: [],
      questions: [],
      subscriptions: [],
      authorization: NO_AUTHORIZATION,
      tracePath: trace.path,
      traceFault: this.fault,
      recording: { phase, host: clientName, damagedLines: trace.damagedLines },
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
    this.trace.close();
    return Promise.resolve();
  }

  private async follow(): Promise<void> {
    let revision = this.server.revision;
    this.trace.on('append', () => {
      if (revision !== this.server.revision) this.emit('change');
      revision = this.server.revision;
    });
    try {
      await followTrace(this.trace, this.closing.signal, (isLive) => {
        this.setPhase(isLive ? 'live' : 'ended');
      });
    } catch (error) {
      this.fault = {
        cause: 'The trace can no longer be read.',
        evidence: [messageOf(error)],
        fix: 'Close it, and open it again.',
      };
      this.phase = 'ended';
      this.emit('change');
    }
  }

  private setPhase(phase: 'live' | 'ended'): void {
    if (phase === this.phase) return;
    this.phase = phase;
    this.emit('change');
    this.emit('reread');
  }

  private callsAbout(subject: string): CallState[] {
    return (this.server.calls.get(subject) ?? []).map((index) => {
      const row = this.trace.history.row(index);
      const phase =
        row.status === 'pending' ? 'running' : row.status === 'cancelled' ? 'cancelled' : 'done';
      return {
        first: row,
        last: row,
        phase,
        isRerun: false,
        progress: undefined,
        task: undefined,
        diagnosis: undefined,
      };
    });
  }
}

/** Only to show, and to offer in the connect form. */
function targetOf(described: string): Target {
  if (described === 'demo') return { kind: 'demo' };
  try {
    const [first = '', ...args] = splitCommandLine(described);
    return parseTarget(first, args);
  } catch {
    return { kind: 'command', command: described, args: [] };
  }
}
