import { at, numberAt, type JsonPath } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { isModern } from '@/lib/protocol/versions';

const PROMISED_BY = new Map<string, [capability: JsonPath, era?: 'legacy']>([
  ['tools/call', [['tools']]],
  ['prompts/get', [['prompts']]],
  ['resources/read', [['resources']]],
  ['completion/complete', [['completions']]],
  ['resources/subscribe', [['resources', 'subscribe'], 'legacy']],
  ['logging/setLevel', [['logging'], 'legacy']],
]);

export const unservedCapability: Rule = {
  id: 'unserved-capability',
  severity: 'warning',
  message: 'The server declares a capability, but does not know its method',
  fix: 'Handle the method, or take the capability out. For a name that it does not know, the code is -32602.',
  sources: [specification('basic/lifecycle#capability-negotiation')],
  watch: (report, run) => ({
    message({ message, request }) {
      if (!request || numberAt(message.error, 'code') !== METHOD_NOT_FOUND) return;
      const [capability, era] = PROMISED_BY.get(request.method) ?? [];
      if (!capability || (era && isModern(run.version))) return;
      if (at(run.serverCapabilities, ...capability))
        report(
          `It declares ${capability.join('.')}, but ${request.method} is "Method not found".`,
          {
            path: ['error'],
          },
        );
    },
  }),
};
