import { describe, expect, test } from 'vitest';
import type { Rule } from '@/lib/problems/rule';
import { recorded } from './recorded';

/** What a rule says, the events on which it fires, and near misses on which it stays quiet. */
type Case = [says: string, fires: unknown[], ...quiet: unknown[][]];

export const problemsOf = (id: string, events) => recorded(events).history.problems.ofRule(id);

/** Tests each rule with the case under its id. A rule without a case fails. */
export function testRules(rules: Rule[], cases: Record<string, Case>) {
  describe.each(rules.map(({ id }) => id))('%s', (id) => {
    const [says, fires, ...quiet] = cases[id];
    test('fires', () => {
      expect(problemsOf(id, fires).map(({ detail }) => detail)).toEqual([
        expect.stringContaining(says),
      ]);
    });
    test('stays quiet', () => {
      expect(quiet).not.toEqual([]);
      for (const events of quiet) expect(problemsOf(id, events)).toEqual([]);
    });
  });
}
