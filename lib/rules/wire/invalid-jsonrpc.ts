import { msg } from '@/lib/i18n/text';
import { isNumber, isObject, numberAt, stringAt } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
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
      for (const [key, detail] of faultsIn(seen)) report(detail, { path: [key] });
    },
  }),
};

function* faultsIn({ message, kind }: PairedMessage): Generator<[key: string, detail: string]> {
  const { jsonrpc, id, params, result, error } = message;
  if (jsonrpc !== '2.0') yield ['jsonrpc', msg`"jsonrpc" must be the string "2.0".`];
  if (kind === 'invalid') yield ['method', msg`The message has no method, result or error.`];
  if (params !== undefined && !isObject(params)) yield ['params', msg`"params" must be an object.`];
  const hasValidId = typeof id === 'string' || (isNumber(id) && Number.isInteger(Number(id)));
  const needsId = kind === 'request' || (kind === 'response' && !isErrorResponse(message));
  if (needsId && !hasValidId) yield ['id', msg`"id" must be a string or an integer.`];
  if (kind !== 'response') return;

  if (result !== undefined && error !== undefined)
    yield ['error', msg`The response has both "result" and "error". Omit one, even if it is null.`];
  else if (error === undefined && !isObject(result))
    yield ['result', msg`"result" must be an object.`];
  else if (error !== undefined && !Number.isInteger(numberAt(error, 'code')))
    yield ['error', msg`"error" must be an object whose "code" is an integer.`];
  else if (error !== undefined && stringAt(error, 'message') === undefined)
    yield ['error', msg`"error" must have a "message" that is a string.`];
}
