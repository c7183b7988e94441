import { linkTurns, targetsOf, type CallTarget } from './call-links';
import { droppedInstructions, lostTools, shareOfStart, type ShareIn } from './changes/absences';
import { callChanges } from './changes/calls';
import type { Change, PlacedChange } from './changes/change';
import { definitionChanges } from './changes/definitions';
import { absentServer, lateListing } from './changes/whole-server';
import type { Link } from './link-calls';
import type { AskedCall, ModelRecord, ModelTurn } from './model-record';
import type { SentCall, ServerRecord } from './server-record';
import { isTaken, seemsOwn, sightingsIn, withoutCopies, type Sighting } from './sightings';
import type { ToolMatch } from './tools';

/** A request this soon after the tools have changed may have been written with the earlier ones. */
const RELISTING_MS = 1000;

/** A call of a server's tool. Without a link, no `tools/call` was found for it. */
export interface JoinedCall {
  server: ServerRecord;
  tool: string;
  link: Link<SentCall> | undefined;
  changes: PlacedChange[];
}

export interface Joined {
  /** The servers that the evidence shows to be this host's. */
  servers: Set<ServerRecord>;
  calls: Map<AskedCall, JoinedCall>;
  changes: PlacedChange[];
}

/** Joins a model tap's trace with servers' traces. It remembers what is slow to work out. */
export class Timeline {
  private readonly definitions = new WeakMap<ToolMatch[], Change[]>();
  private readonly judged = new WeakMap<AskedCall, { sent: SentCall; changes: PlacedChange[] }>();
  private readonly shares = new WeakMap<ModelTurn, Map<string, number>>();

  constructor(private readonly model: ModelRecord) {}

  /** `servers` may be anyone's. `named` are those that the user says are this host's. */
  join(servers: ServerRecord[], named: ReadonlySet<ServerRecord>): Joined {
    // A request without tools is a side task of the host's, such as naming the session.
    const turns = [...this.model.turns.values()].filter(({ offer }) => offer.tools.length > 0);
    const possible = new Map(turns.map((turn) => [turn, sightingsIn(turn, servers)]));
    const links = linkTurns(possible, servers);
    const called = calledServers(links, possible);
    const [from, until] = [turns[0]?.time ?? 0, turns.at(-1)?.time ?? 0];
    const taken = new Set(servers.filter((server) => isTaken(server, from, until)));
    const belongs = (sighting: Sighting): boolean =>
      called.has(sighting.server) ||
      named.has(sighting.server) ||
      (!taken.has(sighting.server) && seemsOwn(sighting));

    const sightings = new Map(servers.map((server): [ServerRecord, Sighting[]] => [server, []]));
    const calls = new Map<AskedCall, JoinedCall>();
    for (const [turn, all] of possible) {
      const seen = withoutCopies(all.filter(belongs), (server) => called.has(server));
      for (const sighting of seen) sightings.get(sighting.server)?.push(sighting);
      for (const asked of turn.calls) {
        const link = links.get(asked);
        const call = this.joinCall(asked, link, targetsOf(asked, link ? all : seen));
        if (call) calls.set(asked, call);
      }
    }

    const own = new Set(called);
    const changes = [...sightings].flatMap(([server, seen]) => {
      const isKnown = seen.length > 0 || called.has(server) || named.has(server);
      const found = [
        ...(hasWorkingCopy(server, servers) ? [] : lateListing(server, turns, isKnown)),
        ...(named.has(server) && seen.length === 0
          ? absentServer(server, turns, this.shareIn)
          : []),
        ...this.offerChanges(seen),
      ];
      if (seen.length > 0 || found.length > 0) own.add(server);
      return found;
    });
    const ofCalls = [...calls.values()].flatMap((call) => call.changes);
    return { servers: own, calls, changes: [...withoutRepeats(changes), ...ofCalls] };
  }

  private joinCall(
    asked: AskedCall,
    link: Link<SentCall> | undefined,
    targets: CallTarget[],
  ): JoinedCall | undefined {
    if (typeof link !== 'object') {
      const [target] = targets;
      return target && { server: target.server, tool: target.listed.name, link, changes: [] };
    }
    const { sent } = link;
    const known = this.judged.get(asked);
    const match = targets.find(({ server }) => server === sent.server);
    const changes = known?.sent === sent ? known.changes : callChanges(asked, sent, match);
    if (asked.given && sent.record.phase !== 'running') this.judged.set(asked, { sent, changes });
    return { server: sent.server, tool: sent.name, link, changes };
  }

  private offerChanges(all: Sighting[]): PlacedChange[] {
    const settled = all.filter(
      ({ server, listing, turn }) =>
        !server.isAltered(listing.seq) &&
        (listing === server.listings[0] || turn.time - listing.time > RELISTING_MS),
    );
    const seen = new Set<ToolMatch[]>();
    const distinct = settled.filter(({ matches }) => !seen.has(matches) && seen.add(matches));
    return [
      ...lostTools(distinct, this.shareIn),
      // A host may give the instructions only once a tool has been used.
      ...droppedInstructions([...distinct, ...settled.slice(-1)], this.shareIn),
      ...distinct.flatMap(({ matches, turn: { row } }) => {
        const changes = this.definitions.get(matches) ?? definitionChanges(matches);
        this.definitions.set(matches, changes);
        return changes.map((change) => ({ ...change, row }));
      }),
    ];
  }

  private readonly shareIn: ShareIn = (turn, text) => {
    const shares = this.shares.get(turn) ?? new Map<string, number>();
    const share = shares.get(text) ?? shareOfStart(this.model.wordingOf(turn), text);
    this.shares.set(turn, shares.set(text, share));
    return share;
  };
}

function calledServers(
  links: Map<AskedCall, Link<SentCall>>,
  sightings: Map<ModelTurn, Sighting[]>,
): Set<ServerRecord> {
  return new Set(
    [...links].flatMap(([asked, link]) =>
      link === 'ambiguous'
        ? targetsOf(asked, sightings.get(asked.turn) ?? []).map(({ server }) => server)
        : link.sent.server,
    ),
  );
}

/** A host may start a server once more, if the first start does not answer as it expects. */
function hasWorkingCopy(server: ServerRecord, servers: ServerRecord[]): boolean {
  return (
    server.listings.length === 0 &&
    servers.some(({ start, listings }) => start?.target === server.start?.target && listings[0])
  );
}

/** What is the same in every request is reported at the first. */
function withoutRepeats(changes: PlacedChange[]): PlacedChange[] {
  const seen = new Set<string>();
  return changes
    .toSorted((a, b) => a.row - b.row)
    .filter(({ detail }) => !seen.has(detail) && seen.add(detail));
}
