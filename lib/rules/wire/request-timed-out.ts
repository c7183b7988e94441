import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';

export const requestTimedOut: Rule = {
  id: 'request-timed-out',
  severity: 'warning',
  message: msg`A request was not answered in time`,
  fix: msg`Make sure that every code path in the handler sends a response. For long work, send progress notifications.`,
  sources: [specification('basic/lifecycle#timeouts')],
  watch: (report) => ({
    unanswered({ request, event }) {
      if (event.phase === 'abandoned' && event.reason === 'timeout')
        report(msg`${request.method} got neither a response nor progress before the timeout.`);
    },
  }),
};
