import { compareHosts, type HostVerdict } from './host-names';
import { matchTools } from './match-tools';
import type { ModelTurn, Offer } from './model-record';
import { keepsName } from './names';
import type { ServerRecord, ToolListing } from './server-record';
import type { OfferedTool, ToolMatch } from './tools';

/** A request to the model that offers tools of a server. */
export interface Sighting {
  server: ServerRecord;
  turn: ModelTurn;
  listing: ToolListing;
  /** Requests that have the same listing and the same offer share this array. */
  matches: ToolMatch[];
  host: HostVerdict;
}

const matchesByListing = new WeakMap<ToolListing, WeakMap<Offer, ToolMatch[]>>();

export function matchesOf(listing: ToolListing, offer: Offer): ToolMatch[] {
  const byOffer = matchesByListing.get(listing) ?? new WeakMap<Offer, ToolMatch[]>();
  const matches = byOffer.get(offer) ?? matchTools(listing.tools, offer.tools);
  matchesByListing.set(listing, byOffer.set(offer, matches));
  return matches;
}

/** The servers that were running at a request, and whose tools it offers. */
export function sightingsIn(turn: ModelTurn, servers: ServerRecord[]): Sighting[] {
  return servers.flatMap((server) => {
    if (!server.wasRunningAt(turn.time)) return [];
    const earlier = server.listings.filter(({ time }) => time <= turn.time);
    // Several hosts can share an HTTP tap.
    const listing =
      earlier.findLast(({ client }) => compareHosts(turn.host, client) !== 'other') ??
      earlier.at(-1);
    const matches = listing ? matchesOf(listing, turn.offer) : [];
    if (!listing || matches.length === 0) return [];
    return { server, turn, listing, matches, host: compareHosts(turn.host, listing.client) };
  });
}

/**
 * Another host, or an earlier start, may run a copy of the same server, whose tools match too. Of
 * such copies this keeps the one that fits the request best. `isCalled` says whether the model's
 * calls are known to have gone to a server.
 */
export function withoutCopies(
  sightings: Sighting[],
  isCalled: (server: ServerRecord) => boolean,
): Sighting[] {
  const keptNames = ({ matches }: Sighting): number =>
    matches.filter(({ listed, offered }) => keepsName(listed.name, offered.name)).length;
  const ranked = sightings.toSorted(
    (a, b) =>
      b.matches.length - a.matches.length ||
      keptNames(b) - keptNames(a) ||
      a.listing.tools.length - b.listing.tools.length ||
      Number(isCalled(b.server)) - Number(isCalled(a.server)) ||
      b.listing.time - a.listing.time,
  );
  const claimed = new Set<OfferedTool>();
  return ranked.filter(({ matches }) => {
    const isCopy = matches.every(({ offered }) => claimed.has(offered));
    for (const { offered } of matches) claimed.add(offered);
    return !isCopy;
  });
}

/** A stdio server has one host. So a call between these times that was not this model's shows another. */
export function isTaken({ start, calls }: ServerRecord, from: number, until: number): boolean {
  return start?.url === undefined && calls.some(({ time }) => time > from && time < until);
}

/** Whether a server that got none of the model's calls is still this host's. */
export function seemsOwn({ host, matches, listing }: Sighting): boolean {
  // Two different servers may have a tool in common.
  return host === 'same' || (host === 'unknown' && 2 * matches.length >= listing.tools.length);
}
