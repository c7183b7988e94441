import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { appsSpecification } from './sources';

export const viewStopped: Rule = {
  id: 'view-stopped',
  severity: 'warning',
  message: msg`A view was stopped`,
  fix: msg`Keep the view on its own document, and within the limits on the size and rate of its messages.`,
  sources: [appsSpecification('security-implications')],
  watch: (report) => ({
    viewFailure({ cause, fix }) {
      // Another cause, such as a port that the browser cannot reach, is not the server's fault.
      if (cause.startsWith('The view ')) report(cause, { fix });
    },
  }),
};
