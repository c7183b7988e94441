import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { LIST_KINDS, listKindOf, LISTS, mergePages, type ListKind } from '@/lib/protocol/lists';
import { idOf, messagesIn, METHOD_NOT_FOUND, responseIn } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import type { TraceEvent } from './events';
import type { Row, RowTable } from './rows';

/** Each with its pages merged. One that is not known is left out. */
export type Lists = Partial<Record<ListKind, JsonObject>>;

const HANDSHAKES = ['initialize', 'server/discover'];

/** The last whole listing of each kind. A list that the server does not declare counts as empty. */
export function recordedLists(rows: RowTable, eventAt: (position: number) => TraceEvent): Lists {
  const rawAt = (position: number | undefined): string => {
    const event = position === undefined ? undefined : eventAt(position);
    return event?.kind === 'frame' ? event.raw : '';
  };
  const cursorOf = ({ event, id }: Row): string | undefined =>
    stringAt(
      messagesIn(rawAt(event)).find((message) => idOf(message) === id),
      'params',
      'cursor',
    );

  const whole = new Map<ListKind, (Json | undefined)[]>();
  const begun = new Map<ListKind, (Json | undefined)[]>();
  for (let index = 0; index < rows.length; index++) {
    const method = rows.field(index, 'method');
    const kind = listKindOf(method);
    if (!kind && !HANDSHAKES.includes(method)) continue;
    const row = rows.get(index);
    const { result, error } = responseIn(rawAt(row.answer), row.id) ?? {};

    if (!kind) {
      const { capabilities } = readServerInfo(result);
      const undeclared = LIST_KINDS.filter((other) => !at(capabilities, LISTS[other].capability));
      if (at(result, 'capabilities')) for (const other of undeclared) whole.set(other, []);
    } else if (kind === 'templates' && at(error, 'code') === METHOD_NOT_FOUND) {
      whole.set(kind, []);
    } else if (arrayAt(result, LISTS[kind].key)) {
      const cursor = cursorOf(row);
      const pages = cursor === undefined ? [] : (begun.get(kind) ?? []);
      if (cursor !== stringAt(pages.at(-1), 'nextCursor')) continue;
      pages.push(result);
      (stringAt(result, 'nextCursor') === undefined ? whole : begun).set(kind, pages);
    }
  }
  return Object.fromEntries(Array.from(whole, ([kind, pages]) => [kind, mergePages(kind, pages)]));
}
