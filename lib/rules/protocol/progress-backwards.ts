import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { progressTokenOf } from '@/lib/protocol/progress';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_TOKENS = 1000;

export const progressBackwards: Rule = {
  id: 'progress-backwards',
  severity: 'error',
  message: msg`Progress did not increase`,
  fix: msg`Make each progress value greater than the previous one. Count over the whole request, not within each step.`,
  sources: [specification('basic/utilities/progress#progress-flow')],
  watch(report) {
    const latest = new RecentMap<string, number>(REMEMBERED_TOKENS);
    return {
      message({ event: { from }, message, kind }) {
        const token = progressTokenOf(message, from);
        if (token === undefined) return;
        if (kind === 'request') latest.delete(token);
        const [before, now] = [latest.get(token), numberAt(message.params, 'progress')];
        if (kind === 'request' || now === undefined) return;
        if (before !== undefined && now <= before)
          report(msg`Progress went from ${before} to ${now}.`, { path: ['params', 'progress'] });
        latest.set(token, now);
      },
    };
  },
};
