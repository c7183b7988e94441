import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

export const mixedCacheScope: Rule = {
  id: 'mixed-cache-scope',
  severity: 'error',
  message: msg`The pages of a list differ in cacheScope`,
  fix: msg`Give all pages the same cacheScope. Use "private" if any page depends on the user.`,
  sources: [specification('server/utilities/caching#interaction-with-pagination', '2026-07-28')],
  watch(report, run) {
    const firstScopes = new Map<ListKind, string | undefined>();
    return {
      page({ kind, result, isFirst }) {
        const scope = stringAt(result, 'cacheScope');
        if (isFirst) firstScopes.set(kind, scope);
        const first = firstScopes.get(kind);
        if (scope && first && scope !== first && isModern(run.version))
          report(
            msg`The first page of ${LISTS[kind].method} is ${quoted(first)}, but a later page is ${quoted(scope)}.`,
            { path: ['cacheScope'] },
          );
      },
    };
  },
};
