import { stringifyJson } from '@/lib/json/text';
import { objectAt } from '@/lib/json/value';
import { envelope } from '@/lib/protocol/envelope';
import { isModern } from '@/lib/protocol/versions';
import { escapeHidden } from './hidden-characters';
import { SNIPPET_CLIENT_INFO, type Snippet } from './snippet';

/** On one line, so that it can be pasted into a server's stdin. */
export function asJsonRpc({ version, method, params }: Snippet): string {
  const allParams = isModern(version)
    ? {
        ...params,
        _meta: { ...objectAt(params, '_meta'), ...envelope(version, SNIPPET_CLIENT_INFO) },
      }
    : params;
  const hasParams = Object.keys(allParams).length > 0;
  const request = { jsonrpc: '2.0', id: 1, method, ...(hasParams && { params: allParams }) };
  return escapeHidden(stringifyJson(request));
}
