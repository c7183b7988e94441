import { countWhile } from '@/lib/binary-search';
import { jsonEqual, type JsonObject } from '@/lib/json/value';
import { holdsResult } from './changes/results';
import { linkCalls, type Link } from './link-calls';
import type { AskedCall, ModelTurn } from './model-record';
import type { SentCall, ServerRecord } from './server-record';
import type { Sighting } from './sightings';
import type { ToolMatch } from './tools';

/** A server's tool that a call may be meant for. */
export interface CallTarget extends ToolMatch, Pick<Sighting, 'server' | 'host'> {}

export function targetsOf({ name, namespace }: AskedCall, sightings: Sighting[]): CallTarget[] {
  const targets = sightings.flatMap(({ server, host, matches }) =>
    matches
      .filter(({ offered }) => offered.name === name)
      .filter(({ offered }) => namespace === undefined || offered.namespace === namespace)
      .map((match) => ({ ...match, server, host })),
  );
  const likely = targets.filter(({ host }) => host !== 'other');
  return likely.length > 0 ? likely : targets;
}

/** Links the model's calls to the `tools/call`s of all servers. */
export function linkTurns(
  sightings: Map<ModelTurn, Sighting[]>,
  servers: ServerRecord[],
): Map<AskedCall, Link<SentCall>> {
  const sent = servers.flatMap(({ calls }) => calls).sort((a, b) => a.time - b.time);
  const targets = new Map(
    [...sightings].flatMap(([{ calls }, seen]) =>
      calls.map((call) => [call, targetsOf(call, seen)] as const),
    ),
  );
  const outcomes = new Map<SentCall, JsonObject | undefined>();
  const outcomeOf = (call: SentCall): JsonObject | undefined => {
    if (!outcomes.has(call)) outcomes.set(call, call.server.outcomeOf(call));
    return outcomes.get(call);
  };
  const hasResult = ({ given }: AskedCall, call: SentCall): boolean =>
    given !== undefined && holdsResult(given.parts, outcomeOf(call)?.result ?? null);
  return linkCalls<AskedCall, SentCall>([...targets.keys()], {
    sent,
    sentDuring: ({ turn, until = Infinity }, among) =>
      among.slice(placeOf(among, turn.time), placeOf(among, until)),
    isSameTool: (asked, call) =>
      (targets.get(asked) ?? []).some(
        ({ server, listed, host }) =>
          server === call.server &&
          listed.name === call.name &&
          // A host may go by two names, and only its result can show that.
          (host !== 'other' || hasResult(asked, call)),
      ),
    hasResult,
    haveSameResult: (a, b) => a.server === b.server && jsonEqual(outcomeOf(a), outcomeOf(b)),
  });
}

/** The place of the first call that was sent at or after this time. */
function placeOf(calls: SentCall[], time: number): number {
  return countWhile(calls.length, (place) => (calls[place]?.time ?? Infinity) < time);
}
