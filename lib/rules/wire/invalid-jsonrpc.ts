import { msg } from '@/lib/i18n/text';
import { isNumber, isObject, numberAt, stringAt } from '@/lib/json/value';
import { specification, type Report, type Rule } from '@/lib/problems/rule';
import { isErrorResponse } from '@/lib/protocol/message';
import type { PairedMessage } from '@/lib/session/run-observer';

const LAST_VERSION_WITH_BATCHES = '2025-03-26';

export const invalidJsonrpc: Rule = {
  id: 'invalid-jsonrpc',
  severity: 'error',
  message: msg`A message is not valid JSON-RPC`,
  fix: msg`Send "jsonrpc": "2.0" with a method, or with an id and exactly one of result and error.`,
  sources: [specification('basic/index#messages')],
  watch: (report, run) => ({
    unreadFrame({ error }) {
      if (!error) report(msg`The message is JSON, but not a request, notification or response.`);
    },
    text({ event }) {
      const isBatch = event.kind === 'frame' && /^\s*\[/.test(event.raw);
      if (isBatch && (run.version ?? '') > LAST_VERSION_WITH_BATCHES)
        report(msg`The message is a batch, which this protocol version does not support.`, {
          fix: msg`Send each message separately.`,
        });
    },
    message(seen) {
      reportFaults(seen, report);
    },
  }),
};

function reportFaults({ message, kind }: PairedMessage, report: Report): void {
  const { jsonrpc, id, params, result, error } = message;
  if (jsonrpc !== '2.0') report(msg`"jsonrpc" must be the string "2.0".`, { path: ['jsonrpc'] });
  if (kind === 'invalid')
    report(msg`The message has no method, result or error.`, { path: ['method'] });
  if (params !== undefined && !isObject(params))
    report(msg`"params" must be an object.`, { path: ['params'] });
  const hasValidId = typeof id === 'string' || (isNumber(id) && Number.isInteger(Number(id)));
  const needsId = kind === 'request' || (kind === 'response' && !isErrorResponse(message));
  if (needsId && !hasValidId) report(msg`"id" must be a string or an integer.`, { path: ['id'] });
  if (kind !== 'response') return;

  if (result !== undefined && error !== undefined)
    report(msg`The response has both "result" and "error". Omit one, even if it is null.`, {
      path: ['error'],
    });
  else if (error === undefined && !isObject(result))
    report(msg`"result" must be an object.`, { path: ['result'] });
  else if (error !== undefined && !Number.isInteger(numberAt(error, 'code')))
    report(msg`"error" must be an object whose "code" is an integer.`, { path: ['error'] });
  else if (error !== undefined && stringAt(error, 'message') === undefined)
    report(msg`"error" must have a "message" that is a string.`, { path: ['error'] });
}
