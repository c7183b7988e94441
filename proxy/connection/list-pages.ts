import type { Diagnosis } from '@/lib/diagnosis';
import { arrayAt, numberAt, stringAt, type Json } from '@/lib/json/value';
import { MAX_LIST_PAGES } from '@/lib/limits';
import { METHOD_NOT_FOUND } from '@/lib/protocol/error-codes';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { isErrorResponse } from '@/lib/protocol/message';
import type { ListState } from '@/lib/session/state';
import { excerpt } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import type { Session } from '@/proxy/client/session';
import { diagnoseErrorResponse } from '@/proxy/diagnosis/wire';

/** Follows a list to its last page. A fault keeps the pages before it. */
export async function listPages(
  session: Session,
  kind: ListKind,
  onItems: (items: Json[]) => void,
): Promise<ListState> {
  const { method, key } = LISTS[kind];
  const list: ListState = { status: 'loaded', pages: [], count: 0 };
  const stopped = (diagnosis: Diagnosis | undefined): ListState => ({ ...list, diagnosis });
  const cursors = new Set<string>();
  let cursor: string | undefined;

  while (list.pages.length < MAX_LIST_PAGES) {
    const { answer, diagnosis } = await session.request(
      method,
      cursor === undefined ? undefined : { cursor },
    );
    if (!answer) return { ...stopped(diagnosis), isUnanswered: true };
    const { response, ref } = answer;
    if (isErrorResponse(response)) {
      // Templates have no capability of their own, so a server without any may say so this way.
      if (kind === 'templates' && numberAt(response.error, 'code') === METHOD_NOT_FOUND)
        return list;
      return stopped(
        diagnoseErrorResponse(
          method,
          response,
          `Correct the server's handler for ${method}, then restart it.`,
        ),
      );
    }
    const items = arrayAt(response.result, key);
    if (!items) {
      return stopped({
        cause: `The result of ${method} has no "${key}" array.`,
        evidence: [],
        fix: `Return { "${key}": [ … ] }.`,
      });
    }
    onItems(items);
    list.pages.push(ref);
    list.count += items.length;

    cursor = stringAt(response.result, 'nextCursor');
    if (cursor === undefined) return list;
    if (cursors.has(cursor)) {
      return stopped({
        cause: `${method} gave the same cursor twice, so it would never end.`,
        evidence: [`nextCursor: ${JSON.stringify(excerpt(cursor, 100))}`],
        fix: 'Leave nextCursor out of the last page.',
      });
    }
    cursors.add(cursor);
  }
  return stopped({
    cause: `${method} is over the limit of ${formatInteger(MAX_LIST_PAGES)} pages.`,
    evidence: [],
    fix: 'Use larger pages, and leave nextCursor out of the last one.',
  });
}
