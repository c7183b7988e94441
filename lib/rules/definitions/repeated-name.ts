import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { LISTS, mapLists } from '@/lib/protocol/lists';
import { RecentMap } from '@/lib/recent-map';
import { quoted } from '@/lib/text/plain';

const REMEMBERED_NAMES = 100_000;

export const repeatedName: Rule = {
  id: 'repeated-name',
  severity: 'warning',
  message: msg`Two items of a list have the same name`,
  fix: msg`Rename one of the items. A request can reach only one of them.`,
  sources: [specification('server/tools#tool-names')],
  watch(report) {
    const seen = mapLists(() => new RecentMap<string, true>(REMEMBERED_NAMES));
    return {
      page({ kind, isFirst }) {
        if (isFirst) seen[kind].clear();
      },
      item({ kind, address }) {
        // For a skill this is an error, which skill-uri reports.
        if (kind === 'skills') return;
        const { noun, addressKey } = LISTS[kind];
        if (address !== '' && seen[kind].has(address))
          report(msg`More than one ${noun} has the ${addressKey} ${quoted(address)}.`, {
            path: [addressKey],
          });
        seen[kind].set(address, true);
      },
    };
  },
};
