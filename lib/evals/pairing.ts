/** A call of the model, as pairing sees it. */
export interface Candidate {
  /** The places of the expected calls that it satisfies. */
  fits: number[];
  /** Whether it may stay without a partner. */
  isAllowed: boolean;
}

/**
 * A maximum bipartite matching, from each expected call's place to its partner. The calls that need
 * a partner go first, and an augmenting path never takes a partner away. So if any pairing leaves
 * neither an expected call nor such a call alone, this one does not either.
 */
export function bestPairing<Call extends Candidate>(calls: readonly Call[]): Map<number, Call> {
  const partners = new Map<number, Call>();
  const place = (call: Call, tried: Set<number>): boolean =>
    call.fits.some((expected) => {
      if (tried.has(expected)) return false;
      tried.add(expected);
      const rival = partners.get(expected);
      if (rival && !place(rival, tried)) return false;
      partners.set(expected, call);
      return true;
    });
  for (const call of calls.toSorted((a, b) => Number(a.isAllowed) - Number(b.isAllowed)))
    place(call, new Set());
  return partners;
}

/**
 * How many of the expected calls can have been made in their order, with only allowed calls between
 * them. Undefined if some call is out of order in every pairing.
 */
export function progressInOrder(calls: readonly Candidate[]): number | undefined {
  let reachable = new Set([0]);
  for (const { fits, isAllowed } of calls) {
    const advanced = fits.filter((expected) => reachable.has(expected)).map((done) => done + 1);
    reachable = new Set([...(isAllowed ? reachable : []), ...advanced]);
  }
  return reachable.size > 0 ? Math.max(...reachable) : undefined;
}
