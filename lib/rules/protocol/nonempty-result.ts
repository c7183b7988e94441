import { msg } from '@/lib/i18n/text';
import { objectAt } from '@/lib/json/value';
import { CLIENTS, TYPESCRIPT_SDK, typescriptClients } from '@/lib/problems/clients';
import { specification, type Rule } from '@/lib/problems/rule';
import { isModern } from '@/lib/protocol/versions';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { quoted } from '@/lib/text/plain';

const ANSWERED_EMPTY = ['ping', 'logging/setLevel', 'resources/subscribe', 'resources/unsubscribe'];

export const nonemptyResult: Rule = {
  id: 'nonempty-result',
  severity: 'warning',
  message: msg`A result that should be empty has a key`,
  fix: msg`Answer with "result": {}.`,
  sources: [specification('basic/utilities/ping#behavior-requirements'), TYPESCRIPT_SDK],
  watch: (report, run) => ({
    message({ event, message, request }) {
      if (!request || !ANSWERED_EMPTY.includes(request.method)) return;
      if (event.from !== 'server' || isModern(run.version)) return;
      for (const key of Object.keys(objectAt(message, 'result') ?? {})) {
        if (key === '_meta') continue;
        const clients = key === 'resultType' ? [CLIENTS.typescript1] : typescriptClients(false);
        report(
          msg`The result of ${request.method} has ${quoted(key)}. Clients on ${joinedByAnd(clients)} refuse it.`,
          { path: ['result', key] },
        );
      }
    },
  }),
};
