import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { quoted } from '@/lib/text/plain';

export const requestFromServer: Rule = {
  id: 'request-from-server',
  severity: 'error',
  message: msg`The server sent a request, which protocol version 2026-07-28 forbids`,
  fix: msg`Return a result whose resultType is "input_required", with the request in its inputRequests.`,
  sources: [specification('basic/patterns/mrtr', '2026-07-28')],
  watch: (report, run) => ({
    message({ event, message, kind }) {
      if (kind === 'request' && event.from === 'server' && isModern(run.version))
        report(msg`The server sent ${quoted(stringAt(message.method) ?? '')}.`, {
          path: ['method'],
        });
    },
  }),
};
