import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { appsSpecification, reportedIn } from './sources';

const METHOD = 'ui/notifications/size-changed';
const OBSERVER = `new ResizeObserver(() => parent.postMessage({jsonrpc: "2.0", method: "${METHOD}", params: {height: Math.ceil(document.documentElement.getBoundingClientRect().height)}}, "*")).observe(document.documentElement)`;

export const viewNoSize: Rule = {
  id: 'view-no-size',
  severity: 'warning',
  message: msg`A view does not report its size`,
  fix: msg`Leave autoResize on in App. Or, after the handshake, run: ${OBSERVER}`,
  sources: [
    appsSpecification('container-dimensions'),
    reportedIn('Claude', 'akutishevsky/nutrition-mcp', 37),
  ],
  watch: (report, _, withdraw) => ({
    viewReport({ type, method, raw }) {
      if (type === 'missing' && method === METHOD)
        report(
          msg`${raw} A host that fits its frame to the view may cut it off, or give it no height.`,
        );
    },
    viewMessage({ method }) {
      if (method === METHOD) withdraw();
    },
  }),
};
