import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

export const mixedCacheScope: Rule = {
  id: 'mixed-cache-scope',
  severity: 'error',
  message: 'The pages of a list differ in cacheScope',
  fix: 'Give all pages the same cacheScope. If any page depends on the user, that is "private".',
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
            `${LISTS[kind].method} began as ${quoted(first)}, and went on as ${quoted(scope)}.`,
            {
              path: ['cacheScope'],
            },
          );
      },
    };
  },
};
