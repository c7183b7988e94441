import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { formatBytes } from '@/lib/text/units';
import { VIEW_FORMAT } from './sources';

const MAX_LENGTH = 5_000_000;

export const viewLarge: Rule = {
  id: 'view-large',
  severity: 'hint',
  message: msg`A view is slow to open, because it is very large`,
  fix: msg`Build it minified and without inline source maps. Load large libraries and images from an origin in csp.resourceDomains, and get data from a tool.`,
  sources: [VIEW_FORMAT],
  watch: (report) => ({
    viewDocument({ html }) {
      if (html.length > MAX_LENGTH)
        report(
          msg`Its HTML is ${formatBytes(new TextEncoder().encode(html).length)}. All of it must arrive, in one message, before a host shows anything.`,
        );
    },
  }),
};
