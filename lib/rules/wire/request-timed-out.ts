import { specification, type Rule } from '@/lib/problems/rule';

export const requestTimedOut: Rule = {
  id: 'request-timed-out',
  severity: 'warning',
  message: 'A request was not answered in time',
  fix: 'Make sure that every code path in the handler sends a response. For long work, send progress notifications.',
  sources: [specification('basic/lifecycle#timeouts')],
  watch: (report) => ({
    unanswered({ request, event }) {
      if (event.phase === 'abandoned' && event.reason === 'timeout')
        report(`${request.method} got neither a response nor progress before the timeout.`);
    },
  }),
};
