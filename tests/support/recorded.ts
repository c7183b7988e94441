import { History } from '@/lib/history/history';
import { SKILL_READERS } from '@/proxy/store/skill-readers';
import { stringifyJson } from '@/lib/json/text';
import { messagesIn } from '@/lib/protocol/message';

const frame =
  (from: string) =>
  (message, extra = {}) => ({
    from,
    kind: 'frame',
    raw: stringifyJson(Array.isArray(message) ? message : { jsonrpc: '2.0', ...message }),
    ...extra,
  });

export const [client, server] = [frame('client'), frame('server')];

/** A History of these events, 10 ms apart, to which more can be added. An event's `seq` is its place. */
export function recorded(...bodies) {
  const history = new History((work) => work(), SKILL_READERS);
  const events = [];
  const add = (body) => {
    const position = events.length;
    const event = { seq: position, time: position * 10, run: 1, ...body };
    events.push(event);
    const messages = event.kind === 'frame' ? messagesIn(event.raw) : [];
    history.add({ event, position, size: event.raw?.length ?? 0, messages });
  };
  bodies.flat(Infinity).forEach(add);
  return {
    history,
    add,
    event: (position: number) => events[position],
    searchBytes: () => () => true,
  };
}
