import { specification, type Rule } from '@/lib/problems/rule';

export const unansweredRequest: Rule = {
  id: 'unanswered-request',
  severity: 'error',
  message: 'The server ended without answering',
  fix: 'Catch errors that the handler throws, and send an error response. The Server output tab shows what the server printed last.',
  sources: [specification('basic/index#responses')],
  watch: (report, run) => ({
    unanswered({ request: { method }, event }) {
      if (event.phase !== 'end' || !event.diagnosis || !run.version) return;
      if (method !== 'subscriptions/listen')
        report(`${method} got no response. ${event.diagnosis.cause}`);
    },
  }),
};
