import { msg } from '@/lib/i18n/text';
import { isObject, type Json } from '@/lib/json/value';
import type { Rule } from '@/lib/problems/rule';
import { kindOf, unknownKeysOf } from '@/lib/protocol/message';
import { quoted } from '@/lib/text/plain';
import { appsSpecification } from './sources';

export const viewInvalidMessage: Rule = {
  id: 'view-invalid-message',
  severity: 'warning',
  message: msg`A view posts a message that is not JSON-RPC, which hosts drop`,
  fix: msg`Post an object such as {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "my_tool"}}. A notification has no id.`,
  sources: [appsSpecification('transport-layer')],
  watch: (report) => ({
    viewMessage({ view, raw, message }) {
      const fault = faultOf(message);
      if (!fault) return;
      view.hasKnownFault ||= raw.includes('initialize');
      report(fault[0], { fix: fault[1] });
    },
    // The page reports what the JSON of a message cannot show, such as a key that is undefined.
    viewReport({ view, type, raw }) {
      if (type !== 'ignored') return;
      view.hasKnownFault = true;
      report(raw, {
        fix: msg`Post only what JSON can hold, as JSON.parse(JSON.stringify(message)) gives.`,
      });
    },
  }),
};

function faultOf(message: Json | undefined): [detail: string, fix?: string] | undefined {
  if (typeof message === 'string' && message.includes('"jsonrpc"'))
    return [
      msg`It posted JSON as a string.`,
      msg`Give postMessage the object itself, without JSON.stringify.`,
    ];
  if (!isObject(message)) return [msg`It posted a value that is not an object.`];
  const { type, jsonrpc, id, params } = message;
  const kind = kindOf(message);
  if (kind === 'invalid')
    return [
      typeof type === 'string'
        ? msg`It posted an object with the type ${quoted(type)}, and no method, result or error.`
        : msg`It posted an object with no method, result or error.`,
    ];
  if (jsonrpc !== '2.0')
    return [msg`A message lacks "jsonrpc": "2.0".`, msg`Add "jsonrpc": "2.0" to each message.`];
  const [extra] = unknownKeysOf(message);
  if (extra !== undefined)
    return [
      msg`A message has the key ${quoted(extra)}.`,
      msg`Remove ${quoted(extra)}, or move it into params.`,
    ];
  if (kind === 'request' && id === null) return [msg`A message has the id null.`];
  if (params !== undefined && !isObject(params))
    return [
      msg`A message's params are not an object.`,
      msg`Make params an object, or leave it out.`,
    ];
  return undefined;
}
