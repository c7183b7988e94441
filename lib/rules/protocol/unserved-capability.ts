import { msg } from '@/lib/i18n/text';
import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { capabilityRequiring } from '@/lib/protocol/required-methods';
import { isModern } from '@/lib/protocol/versions';

export const unservedCapability: Rule = {
  id: 'unserved-capability',
  severity: 'warning',
  message: msg`The server declares a capability, but does not handle its method`,
  fix: msg`Handle the method, or remove the capability. If only a name in the params is unknown, answer with the code -32602.`,
  sources: [specification('basic/lifecycle#capability-negotiation')],
  watch: (report, run) => ({
    message({ message, request }) {
      if (!request || numberAt(message.error, 'code') !== METHOD_NOT_FOUND) return;
      const { method } = request;
      const capability = capabilityRequiring(method, run.serverCapabilities, isModern(run.version));
      if (capability)
        report(
          msg`The server declares ${capability}, but answered ${method} with "Method not found".`,
          { path: ['error'] },
        );
    },
  }),
};
