import { msg } from '@/lib/i18n/text';
import { arrayAt, at, stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { isDeclared, LISTS } from '@/lib/protocol/lists';
import {
  missingClientCapability,
  missingServerCapability,
} from '@/lib/protocol/needed-capabilities';
import { requestsIn } from '@/lib/protocol/server-requests';
import { isModern } from '@/lib/protocol/versions';

const TASKS = 'io.modelcontextprotocol/tasks';
const CHECK_CAPABILITIES = msg`Check the client's capabilities first, and use only those that it declares.`;

export const undeclaredCapability: Rule = {
  id: 'undeclared-capability',
  severity: 'error',
  message: msg`The server used a capability that was not declared`,
  fix: msg`Add the capability to the server's capabilities.`,
  sources: [specification('basic/lifecycle#operation')],
  watch: (report, run) => ({
    message({ event, message }) {
      if (event.from !== 'server') return;
      const method = stringAt(message.method) ?? '';
      const own = missingServerCapability(method, run.serverCapabilities);
      if (own && !run.isFastMcp) report(msg`The server sent ${method} without declaring ${own}.`);
      for (const request of requestsIn(message)) {
        const needed = missingClientCapability(request, run.clientCapabilities);
        if (needed)
          report(msg`The server asked for ${needed}, which the client did not declare.`, {
            fix: CHECK_CAPABILITIES,
          });
      }
      const isTask = isModern(run.version) && at(message.result, 'resultType') === 'task';
      if (isTask && !at(run.clientCapabilities, 'extensions', TASKS))
        report(msg`The server returned a task, but the client did not declare ${TASKS}.`, {
          fix: CHECK_CAPABILITIES,
        });
    },
    page({ kind, result, isFirst }) {
      const { key, capability, extension = capability } = LISTS[kind];
      const isUndeclared = run.serverCapabilities && !isDeclared(kind, run.serverCapabilities);
      if (isFirst && isUndeclared && arrayAt(result, key)?.length)
        report(
          msg`The server lists ${key} without declaring ${extension}, so many clients never ask for them.`,
        );
    },
  }),
};
