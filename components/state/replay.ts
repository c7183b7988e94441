import { objectAt, withKey } from '@/lib/json/value';
import { ownParams } from '@/lib/protocol/envelope';
import { subjectOf } from '@/lib/protocol/items';
import { isItemMethod, itemAskedFor } from '@/lib/protocol/lists';
import { messageOfRow } from '@/lib/protocol/message';
import type { Row } from '@/lib/session/rows';
import { frameText } from '@/lib/trace/events';
import { ask } from './bridge';
import { makeCall } from './calls';
import { goToItem } from './route';

export function isReplayable({ kind, from, method }: Row): boolean {
  return kind === 'request' && from === 'client' && isItemMethod(method);
}

/** Makes a row's call again from its first round, and shows its result. */
export async function replay(connection: string, { event, id, method }: Row): Promise<void> {
  const [frame] = await ask('events', { connection, positions: [event] });
  const sent = objectAt(frame && messageOfRow(frameText(frame), id), 'params') ?? {};
  const params = ['requestState', 'inputResponses'].reduce(
    (rest, key) => withKey(rest, key, undefined),
    ownParams(sent),
  );
  const item = itemAskedFor(method, params);
  const subject = item ? subjectOf({ kind: item.kind, key: item.address }) : method;
  if (item) goToItem(item);
  makeCall(connection, subject, { method, params });
}
