import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isModern } from '@/lib/protocol/versions';

export const refusedPing: Rule = {
  id: 'refused-ping',
  severity: 'error',
  message: msg`A ping was refused`,
  fix: msg`Answer ping with an empty result. A host may treat an error as a sign that the server is dead.`,
  sources: [specification('basic/utilities/ping#behavior-requirements')],
  watch: (report, run) => ({
    message({ message, request }) {
      const mustAnswer = request?.method === 'ping' && run.version && !isModern(run.version);
      if (mustAnswer && numberAt(message.error, 'code') === METHOD_NOT_FOUND)
        report(msg`The answer was "Method not found".`, { path: ['error'] });
    },
  }),
};
