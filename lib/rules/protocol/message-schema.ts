import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { isObject, stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import {
  itemFaults,
  messageFaults,
  resultFaults,
  toolResultFaults,
} from '@/lib/protocol/message-faults';
import { isErrorResponse } from '@/lib/protocol/message';
import { withBasePath } from '@/lib/protocol/zod-faults';
import type { Fault } from '@/lib/schema/fault';

const INSTEAD_OF_NULL = msg`Give the key a value. If the key is optional, omit it instead of sending null.`;

export const messageSchema: Rule = {
  id: 'message-schema',
  severity: 'error',
  message: msg`A message breaks the protocol's schema`,
  fix: msg`Correct the value. A client that validates messages can reject the whole message because of it.`,
  sources: [specification('schema')],
  watch(report, run) {
    const reportFaults = (faults: Fault[], subject: string): void => {
      for (const { path, message } of faults) {
        const fix = message.endsWith('but is null') ? INSTEAD_OF_NULL : undefined;
        report(msg`In ${subject}, ${toPointer(path) || msg`the value`} ${message}.`, { path, fix });
      }
    };
    return {
      message({ message, request }) {
        const method = stringAt(message, 'method');
        if (method !== undefined) reportFaults(messageFaults(method, message), method);
        else if (request && isObject(message.result) && !isErrorResponse(message))
          reportFaults(
            withBasePath(['result'], resultFaults(request, message.result, run.version)),
            msg`the response to ${request.method}`,
          );
      },
      toolResult({ result, isOfTask }) {
        if (isOfTask) reportFaults(toolResultFaults(result), msg`the task's result`);
      },
      item({ kind, definition }) {
        reportFaults(itemFaults(kind, definition), msg`its definition`);
      },
    };
  },
};
