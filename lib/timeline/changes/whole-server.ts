import { msg } from '@/lib/i18n/text';
import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { quoted } from '@/lib/text/plain';
import { formatDuration } from '@/lib/text/units';
import { compareHosts } from '../host-names';
import { mayBeOffered } from '../match-tools';
import type { ModelTurn } from '../model-record';
import type { ServerRecord } from '../server-record';
import { matchesOf } from '../sightings';
import type { Tool } from '../tools';
import { isDescribedIn, type ShareIn } from './absences';
import type { PlacedChange } from './change';

/** A host that starts a server for a question asks the question within this time. */
const START_MS = 30_000;

/**
 * Finds a request that was sent while the server was starting. `turns` are those that offer any tool.
 * If `isKnown` is false, the server counts as this host's only when both traces name the same host.
 */
export function lateListing(
  server: ServerRecord,
  turns: ModelTurn[],
  isKnown: boolean,
): PlacedChange[] {
  const started = server.start?.time ?? Infinity;
  const [listing] = server.listings;
  const turn = turns.find(({ time }) => time >= started);
  if (!turn || turn.time - started > START_MS) return [];
  if (!isKnown && !(turn.isOpening && compareHosts(turn.host, server.client) === 'same')) return [];
  if (listing && (listing.time <= turn.time || listing.tools.length === 0)) return [];
  if (listing && (turn.offer.canSearch || matchesOf(listing, turn.offer).length > 0)) return [];
  // A server that has answered, and was not asked for tools, may have none.
  if (!listing && server.trace.history.model.handshake) return [];

  const name = quoted(server.name);
  const fact = listing
    ? msg`${name} listed its tools ${formatDuration(listing.time - turn.time)} after this request, which has none of them.`
    : msg`${name} was started ${formatDuration(turn.time - started)} before this request, and has not answered the host's handshake.`;
  const guess = msg`That it is this host's server is inferred from the host's name and the time.`;
  const { diagnosis } = server.trace.history.model;
  return [
    {
      rule: HOST_CHANGES.late,
      row: turn.row,
      detail: isKnown ? fact : `${fact} ${guess}`,
      fix: listing ? undefined : diagnosis?.fix,
    },
  ];
}

/** Reports a server that the user named, if no request offers any of its tools. */
export function absentServer(
  server: ServerRecord,
  turns: ModelTurn[],
  shareIn: ShareIn,
): PlacedChange[] {
  const [listing] = server.listings;
  const turn =
    listing && turns.findLast(({ time }) => time > listing.time && server.wasRunningAt(time));
  if (!turn || turn.offer.canSearch || listing.tools.length === 0) return [];
  if (matchesOf(listing, turn.offer).length > 0) return [];
  const isInDoubt = (tool: Tool): boolean =>
    mayBeOffered(tool, turn.offer.tools) || isDescribedIn(turn, tool, shareIn);
  if (listing.tools.some(isInDoubt)) return [];
  return [
    {
      rule: HOST_CHANGES.notOffered,
      row: turn.row,
      detail: msg`${quoted(server.name)} had listed its tools, and this request offers none of them. The traces do not show why.`,
      fix: msg`Check that the server is switched on in this host, and that its trace was recorded with this host.`,
    },
  ];
}
