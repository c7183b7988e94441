import { describe, expect, test } from 'vitest';
import type { Rule } from '@/lib/problems/rule';
import { englishLeftIn, inChinese } from './chinese';
import { recorded } from './recorded';

/** What a rule says, the events on which it fires, and near misses on which it stays quiet. */
export type Case = [says: string, fires: unknown[], ...quiet: unknown[][]];

export const problemsOf = (id: string, events) => recorded(events).history.problems.ofRule(id);

/**
 * Tests each rule with the case under its id. A rule without a case fails.
 * `verbatim` has the ids of the rules whose detail is a library's words, which stay English.
 */
export function testRules(
  rules: Rule[],
  cases: Record<string, Case>,
  { verbatim = [] as string[] } = {},
) {
  describe.each(rules.map((rule) => [rule.id, rule] as const))('%s', (id, rule) => {
    const [says, fires, ...quiet] = cases[id];
    test('fires', () => {
      expect(problemsOf(id, fires).map(({ detail }) => detail)).toEqual([
        expect.stringContaining(says),
      ]);
    });
    test('leaves no English in Chinese', () => {
      const [{ detail, fix }] = problemsOf(id, fires);
      for (const text of [rule.message, rule.fix, fix, verbatim.includes(id) ? '' : detail])
        expect(englishLeftIn(text)).toBeUndefined();
      for (const text of [rule.message, rule.fix]) expect(inChinese(text)).not.toBe(text);
    });
    test('stays quiet', () => {
      expect(quiet).not.toEqual([]);
      for (const events of quiet) expect(problemsOf(id, events)).toEqual([]);
    });
  });
}
