import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bestPairing, progressInOrder, type Candidate } from './pairing';

const graphs = fc.integer({ min: 0, max: 4 }).chain((expected) => {
  const fits = fc.shuffledSubarray([...Array(expected).keys()]);
  return fc.array(fc.record({ fits, isAllowed: fc.boolean() }), { maxLength: 6 });
});

/** Every way to give each call a partner of its own, or none if it is allowed. */
function pairings([call, ...rest]: Candidate[], taken: number[] = []): number[][] {
  if (!call) return [taken];
  const free = call.fits.filter((place) => !taken.includes(place));
  return [
    ...(call.isAllowed ? pairings(rest, taken) : []),
    ...free.flatMap((place) => pairings(rest, [...taken, place])),
  ];
}

const longest = (lists: number[][]) =>
  lists.length > 0 ? Math.max(...lists.map(({ length }) => length)) : undefined;

test('the best pairing is as good as any that brute force finds', () => {
  fc.assert(
    fc.property(graphs, (calls) => {
      const partners = bestPairing(calls);
      const paired = new Set(partners.values());
      expect(paired.size).toBe(partners.size);
      for (const [place, { fits }] of partners) expect(fits).toContain(place);
      const leavesNoStray = calls.every((call) => call.isAllowed || paired.has(call));
      expect(leavesNoStray ? partners.size : undefined).toBe(longest(pairings(calls)));
    }),
  );
});

test('the progress in order is that of the best pairing that brute force finds in order', () => {
  fc.assert(
    fc.property(graphs, (calls) => {
      const inOrder = pairings(calls).filter((taken) => taken.every((place, at) => place === at));
      expect(progressInOrder(calls)).toBe(longest(inOrder));
    }),
  );
});
