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
    const reportFaults = (faults: Fault[], describe: (fault: string) => string): void => {
      for (const { path, message } of faults) {
        const fix = message.endsWith('but is null') ? INSTEAD_OF_NULL : undefined;
        const fault = path.length > 0 ? `${toPointer(path)} ${message}` : msg`the value ${message}`;
        report(describe(fault), { path, fix });
      }
    };
    return {
      message({ message, request }) {
        const method = stringAt(message.method);
        if (method !== undefined)
          reportFaults(messageFaults(method, message), (fault) => msg`In ${method}, ${fault}.`);
        else if (request && isObject(message.result) && !isErrorResponse(message))
          reportFaults(
            withBasePath(['result'], resultFaults(request, message.result, run.version)),
            (fault) => msg`In the response to ${request.method}, ${fault}.`,
          );
      },
      toolResult({ result, isOfTask }) {
        if (isOfTask)
          reportFaults(toolResultFaults(result), (fault) => msg`In the task's result, ${fault}.`);
      },
      item({ kind, definition }) {
        reportFaults(itemFaults(kind, definition), (fault) => msg`In its definition, ${fault}.`);
      },
    };
  },
};
