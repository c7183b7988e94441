import { setImmediate as afterOtherWork } from 'node:timers/promises';
import { HostChats } from '@/lib/host-chat/host-chats';
import type { Trace } from './trace';

/** Requests are read for this long at a time, so that the server's traffic never waits for them. */
const SLICE_MS = 25;

const indexes = new WeakMap<Trace, HostChats>();

/** The conversations of a model tap's trace, as far as the trace has been read. */
export async function hostChatsOf(trace: Trace): Promise<HostChats> {
  const chats =
    indexes.get(trace) ?? new HostChats(trace.history.modelRows, (at) => trace.event(at));
  indexes.set(trace, chats);
  for (;;) {
    const deadline = performance.now() + SLICE_MS;
    if (chats.update(() => performance.now() < deadline)) return chats;
    await afterOtherWork();
  }
}
