import { specification, type Rule } from '@/lib/problems/rule';

export const unansweredRequest: Rule = {
  id: 'unanswered-request',
  severity: 'error',
  message: 'The server ended without answering',
  fix: 'Catch what the handler throws, and answer with an error. Server output has its last words.',
  sources: [specification('basic/index#responses')],
  watch: (report, run) => ({
    unanswered({ request: { method }, event }) {
      if (event.phase !== 'end' || !event.diagnosis || !run.version) return;
      if (method !== 'subscriptions/listen')
        report(`${method} got no response. ${event.diagnosis.cause}`);
    },
  }),
};
