import { numberAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { capabilityPromising } from '@/lib/protocol/promised-methods';
import { isModern } from '@/lib/protocol/versions';

export const unservedCapability: Rule = {
  id: 'unserved-capability',
  severity: 'warning',
  message: 'The server declares a capability, but does not know its method',
  fix: 'Handle the method, or take the capability out. For a name that it does not know, the code is -32602.',
  sources: [specification('basic/lifecycle#capability-negotiation')],
  watch: (report, run) => ({
    message({ message, request }) {
      if (!request || numberAt(message.error, 'code') !== METHOD_NOT_FOUND) return;
      const { method } = request;
      const promise = capabilityPromising(method, run.serverCapabilities, isModern(run.version));
      if (promise)
        report(`It declares ${promise}, but ${method} is "Method not found".`, { path: ['error'] });
    },
  }),
};
