import { appendTo } from '@/lib/append-to';
import { asText } from '@/lib/json/as-text';
import { at, jsonEqual, type Json, type JsonObject } from '@/lib/json/value';

/**
 * How a link was made. Only `id` is certain. `order` pairs calls that are alike in their arguments
 * and their results.
 */
export type LinkBasis = 'id' | 'arguments' | 'similar' | 'result' | 'order';

/** A call that the model asked for. */
export interface Asked {
  id: string;
  arguments: JsonObject;
  /** When the model was given the result. Undefined if it has not been. */
  until: number | undefined;
}

/** A `tools/call`. */
export interface Sent {
  arguments: JsonObject;
  ids: Json[];
}

export interface LinkEvidence<A, S> {
  /** All the calls that the host sent, oldest first. */
  sent: S[];
  /** Those of `among` that were sent after the model asked, and before it was given a result. */
  sentDuring(asked: A, among: S[]): S[];
  isSameTool(asked: A, sent: S): boolean;
  /** Whether what the model was given holds the server's result. */
  hasResult(asked: A, sent: S): boolean;
  haveSameResult(a: S, b: S): boolean;
}

/** `ambiguous` means that a `tools/call` may be this call's, and nothing says whether it is. */
export type Link<S> = { sent: S; basis: LinkBasis } | 'ambiguous';

type Edges<A, S> = Map<A, S[]>;

/** Links each call to at most one `tools/call`, and only where no other pairing fits as well. */
export function linkCalls<A extends Asked, S extends Sent>(
  calls: A[],
  evidence: LinkEvidence<A, S>,
): Map<A, Link<S>> {
  const links = new Map<A, Link<S>>();
  const taken = new Set<S>();
  /** The calls that were not taken when a group's turn came. */
  let left: S[] = [];
  const link = (asked: A, sent: S, basis: LinkBasis): void => {
    links.set(asked, { sent, basis });
    taken.add(sent);
  };
  const edgesOf = (group: A[], fits: (asked: A, sent: S) => boolean): Edges<A, S> =>
    new Map(
      group
        .filter((asked) => !links.has(asked))
        .map((asked) => [
          asked,
          evidence.sentDuring(asked, left).filter((sent) => !taken.has(sent) && fits(asked, sent)),
        ]),
    );
  const linkUnique = (edges: Edges<A, S>, basis: LinkBasis): void => {
    for (const [asked, [sent, ...others]] of rivalGroups(edges))
      if (asked.length === 1 && asked[0] && sent && others.length === 0)
        link(asked[0], sent, basis);
  };

  // A call whose result never came could claim any later `tools/call`, so it gets only what is left.
  const groups = [true, false].map((isAnswered) =>
    calls.filter(({ until }) => (until !== undefined) === isAnswered),
  );
  const sentWithId = byId(evidence.sent);
  for (const asked of groups.flat()) {
    const named = evidence.sentDuring(asked, sentWithId.get(asked.id) ?? []);
    const sent = named.find((one) => !taken.has(one));
    if (sent) link(asked, sent, 'id');
  }
  for (const group of groups) {
    left = evidence.sent.filter((sent) => !taken.has(sent));
    for (const [basis, agree] of AGREEMENTS) {
      const fits = (asked: A, sent: S): boolean =>
        evidence.isSameTool(asked, sent) && agree(asked.arguments, sent.arguments);
      linkUnique(edgesOf(group, fits), basis);
      const hasResult = (asked: A, sent: S): boolean =>
        fits(asked, sent) && evidence.hasResult(asked, sent);
      linkUnique(edgesOf(group, hasResult), 'result');
      for (const [rivals, sent] of rivalGroups(edgesOf(group, fits))) {
        const isAlike =
          basis === 'arguments' &&
          rivals.length === sent.length &&
          sent.every((one) => sent[0] && evidence.haveSameResult(sent[0], one));
        for (const [place, asked] of rivals.entries()) {
          const one = sent[place];
          if (isAlike && one && evidence.sentDuring(asked, [one]).length > 0)
            link(asked, one, 'order');
          else links.set(asked, 'ambiguous');
        }
        for (const one of sent) taken.add(one);
      }
    }
  }
  return links;
}

const AGREEMENTS = [
  ['arguments', jsonEqual],
  ['similar', areCompatible],
] as const;

/** Splits the edges into groups that share no call with each other. */
function rivalGroups<A, S>(edges: Edges<A, S>): [A[], S[]][] {
  const groupOf = new Map<S, [A[], S[]]>();
  for (const [asked, candidates] of edges) {
    const group: [A[], S[]] = [[], []];
    const earlier = new Set(candidates.map((sent) => groupOf.get(sent)));
    for (const [rivals, sent] of [...earlier].filter((found) => found !== undefined)) {
      group[0].push(...rivals);
      group[1].push(...sent);
    }
    group[0].push(asked);
    group[1].push(...candidates.filter((sent) => !groupOf.has(sent)));
    for (const sent of group[1]) groupOf.set(sent, group);
  }
  return [...new Set(groupOf.values())];
}

function byId<S extends Sent>(calls: S[]): Map<Json, S[]> {
  const found = new Map<Json, S[]>();
  for (const call of calls) for (const id of call.ids) if (id !== '') appendTo(found, id, call);
  return found;
}

/**
 * A host may add an argument, drop one, or turn `"5"` into `5`. It does not change a value, or
 * replace all of the arguments.
 */
function areCompatible(asked: JsonObject, sent: JsonObject): boolean {
  const names = Object.keys(sent);
  const isReplaced =
    names.length > 0 &&
    Object.keys(asked).length > 0 &&
    !names.some((name) => Object.hasOwn(asked, name));
  if (isReplaced) return false;
  return Object.entries(asked).every(([name, value]) => {
    const other = at(sent, name);
    return other === undefined || jsonEqual(value, other) || asText(value) === asText(other);
  });
}
