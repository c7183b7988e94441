import { basename } from 'node:path';
import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { InputError } from '@/lib/errors';
import type { HostChats } from '@/lib/host-chat/host-chats';
import { msg } from '@/lib/i18n/text';
import { ModelRecord } from '@/lib/timeline/model-record';
import { ChangeReporter } from '@/lib/timeline/reporter';
import { ServerRecord } from '@/lib/timeline/server-record';
import { serverSideOf } from '@/lib/timeline/server-side';
import type { RelatedTrace, ServerSide } from '@/lib/timeline/state';
import { Timeline, type Joined } from '@/lib/timeline/timeline';
import { SLICE_BYTES } from '@/proxy/store/follow-trace';
import { hostChatsOf } from '@/proxy/store/host-chats';
import { Trace } from '@/proxy/store/trace';
import { isBeingWritten } from '@/proxy/store/trace-writers';
import { TapFinder } from './find-taps';

/** Each tap costs an open file and an index, so only the newest are read. */
const MAX_FOUND_TAPS = 100;
const POLL_MS = 200;
const MAX_POLL_MS = 1000;

interface OpenServer {
  trace: Trace;
  record: ServerRecord;
}

/** A model tap's trace with the servers' traces that belong to it. Its owner reads the model's trace. */
export class JoinedTraces {
  private readonly model: ModelRecord;
  private readonly timeline: Timeline;
  private readonly reporter: ChangeReporter;
  private readonly finder: TapFinder;
  /** Keyed by the microsecond of their start, so that a copy of a trace is not taken for a second server. */
  private readonly servers = new Map<number, OpenServer>();
  private readonly named = new Set<ServerRecord>();
  private joined: Joined = { servers: new Set(), calls: new Map(), changes: [] };
  private searchedUntil = -Infinity;
  private joinedState = '';
  private updating = Promise.resolve(false);
  private isClosed = false;

  static async of(trace: Trace, home: string): Promise<JoinedTraces> {
    return new JoinedTraces(trace, await hostChatsOf(trace), home);
  }

  private constructor(
    private readonly trace: Trace,
    chats: HostChats,
    home: string,
  ) {
    this.model = new ModelRecord(trace, chats);
    this.timeline = new Timeline(this.model);
    this.reporter = new ChangeReporter(trace.history.problems);
    this.finder = new TapFinder(home);
  }

  get related(): RelatedTrace[] {
    return [...this.servers.values()].flatMap(({ trace: { path }, record }) => {
      const isUsed = this.joined.servers.has(record);
      return isUsed || this.named.has(record) ? { path, name: record.name, isUsed } : [];
    });
  }

  /** For each call in the reply to a request. A call of the host's own tool has none. */
  serverSides(requestRow: number | undefined): (ServerSide | undefined)[] {
    const turn = this.model.turns.get(requestRow);
    return (turn?.calls ?? []).map((asked) => {
      const call = this.joined.calls.get(asked);
      return call && serverSideOf(asked, call, this.trace.history.problems);
    });
  }

  /** Takes a trace that the user says is of this host's server. Throws for any other kind of trace. */
  addNamed(path: string, fileName = basename(path)): void {
    const server = openServer(path);
    const { start } = server.record;
    const known = start && this.servers.get(start.time);
    const isServerTap = start?.tap && !start.modelApi;
    if (known || !isServerTap) server.trace.close();
    if (!isServerTap)
      throw new InputError(
        msg`${fileName} is not the trace of a server's tap. Record one by putting "mcp-inspect tap --" before the server's command in the host's config.`,
      );
    this.servers.set(start.time, known ?? server);
    this.named.add((known ?? server).record);
  }

  /** Catches up with all traces, and with taps that have started. Resolves with whether anything is new. */
  update(): Promise<boolean> {
    return (this.updating = this.updating.then(() => this.catchUp()));
  }

  /** Keeps up to date until the signal is aborted, and then closes. */
  async follow(signal: AbortSignal, onChange: () => void): Promise<void> {
    let shown: Joined | undefined;
    try {
      while (!signal.aborted) {
        const started = performance.now();
        await this.update();
        if (shown !== this.joined) onChange();
        shown = this.joined;
        // Long traces take long to join, and must leave time for the page.
        await delay(Math.min(POLL_MS + 4 * (performance.now() - started), MAX_POLL_MS), undefined, {
          ref: false,
        });
      }
    } finally {
      this.close();
    }
  }

  close(): void {
    this.isClosed = true;
    for (const { trace } of this.servers.values()) trace.close();
  }

  private async catchUp(): Promise<boolean> {
    await this.search();
    if (this.servers.size === 0) return false;
    // A reply's chunks change nothing until the reply has ended, which changes its row.
    const { rows } = this.trace.history;
    const modelState = [rows.length, rows.changed.length];
    // The servers are read last, so that they have all that came before the model's latest request.
    await hostChatsOf(this.trace);
    await this.inSlices(() => this.model.readNext());
    for (const server of this.servers.values()) await this.inSlices(() => readOn(server));
    const servers = [...this.servers.values()];
    const revisions = servers.map(({ record }) => [record.revision, record.isLive]);
    const state = [modelState, this.named.size, ...revisions].join();
    if (this.isClosed || state === this.joinedState) return false;
    this.joinedState = state;
    this.joined = this.timeline.join(
      servers.map(({ record }) => record),
      this.named,
    );
    this.reporter.report(this.joined.changes);
    return true;
  }

  private async inSlices(readMore: () => boolean): Promise<void> {
    while (!this.isClosed && readMore()) await nextTurn();
  }

  private async search(): Promise<void> {
    const { tapped } = this.trace.history.modelRows;
    const [from, until] = [tapped[0]?.time, tapped.at(-1)?.time];
    // A server that starts later matters only once the host has sent another request.
    if (from === undefined || until === undefined || until === this.searchedUntil) return;
    this.searchedUntil = until;
    const found = (await this.finder.during({ from, until })).filter(
      ({ start }) => !start.modelApi,
    );
    for (const { path, start } of found.slice(-MAX_FOUND_TAPS)) {
      if (this.isClosed || this.servers.has(start.time)) continue;
      try {
        this.servers.set(start.time, openServer(path));
      } catch {
        // The trace was pruned meanwhile, or is from a later release.
      }
    }
  }
}

function openServer(path: string): OpenServer {
  const trace = new Trace(path, 'read');
  const server = { trace, record: new ServerRecord(trace) };
  trace.on('append', (event, messages) => {
    server.record.add(event, messages);
  });
  readOn(server);
  return server;
}

/** Returns whether there is more. */
function readOn({ trace, record }: OpenServer): boolean {
  record.isLive = isBeingWritten(trace.path);
  return trace.read({ isGrowing: record.isLive, maxBytes: SLICE_BYTES });
}
