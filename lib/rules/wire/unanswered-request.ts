import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { LISTEN } from '@/lib/protocol/listen';

export const unansweredRequest: Rule = {
  id: 'unanswered-request',
  severity: 'error',
  message: msg`The server ended without answering`,
  fix: msg`Catch errors that the handler throws, and send an error response. The Server output tab shows what the server printed last.`,
  sources: [specification('basic/index#responses')],
  watch: (report, run) => ({
    unanswered({ request: { method }, event }) {
      if (event.phase !== 'end' || !event.diagnosis || !run.version) return;
      if (method !== LISTEN) report(msg`${method} got no response. ${event.diagnosis.cause}`);
    },
  }),
};
