import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { DISCOVERY, reportedIn } from './sources';

export const viewChanged: Rule = {
  id: 'view-changed',
  severity: 'hint',
  message: msg`A view's HTML changed, but its address did not`,
  fix: msg`Before you release it, put a version or a hash of the HTML in the address, as in "ui://my-server/view-2.html". Keep data out of the HTML, and send it in the result.`,
  sources: [DISCOVERY, reportedIn(msg`Stale views`, 'alpic-ai/skybridge', 530)],
  watch: (report, { viewHashes, sha256 }) => ({
    viewDocument({ uri, html }) {
      const hash = sha256(html);
      const first = viewHashes.get(uri) ?? hash;
      viewHashes.set(uri, first);
      if (hash !== first)
        report(msg`A host may cache a view by its address, and go on showing the earlier HTML.`);
    },
  }),
};
