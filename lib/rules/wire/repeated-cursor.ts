import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { MAX_LIST_PAGES } from '@/lib/limits';
import { specification, type Rule } from '@/lib/problems/rule';
import { LISTS, mapLists } from '@/lib/protocol/lists';
import { RecentMap } from '@/lib/recent-map';
import { quoted } from '@/lib/text/plain';

export const repeatedCursor: Rule = {
  id: 'repeated-cursor',
  severity: 'warning',
  message: msg`A list never ends`,
  fix: msg`Return the page that the request's cursor asks for, and omit nextCursor from the last page.`,
  sources: [specification('server/utilities/pagination')],
  watch(report) {
    const cursors = mapLists(() => new RecentMap<string, true>(MAX_LIST_PAGES));
    return {
      page({ kind, result, isFirst }) {
        if (isFirst) cursors[kind].clear();
        const cursor = stringAt(result, 'nextCursor');
        if (cursor === undefined) return;
        if (cursors[kind].has(cursor))
          report(msg`${LISTS[kind].method} returned the cursor ${quoted(cursor)} twice.`, {
            path: ['nextCursor'],
          });
        cursors[kind].set(cursor, true);
      },
    };
  },
};
