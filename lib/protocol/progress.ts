import { stringifyJson } from '@/lib/json/text';
import { at, type JsonObject } from '@/lib/json/value';
import { excerpt } from '@/lib/text/plain';
import type { Sender } from './message';

/**
 * The token that a request offers, or that a progress notification names. Each side has tokens of
 * its own, so the text begins with the side that offered it.
 */
export function progressTokenOf(
  { method, params }: Partial<JsonObject>,
  from: Sender,
): string | undefined {
  const isReport = method === 'notifications/progress';
  const token = isReport ? at(params, 'progressToken') : at(params, '_meta', 'progressToken');
  const offeredBy = isReport === (from === 'client') ? 'server' : 'client';
  return token === undefined ? undefined : `${offeredBy} ${excerpt(stringifyJson(token), 100)}`;
}
