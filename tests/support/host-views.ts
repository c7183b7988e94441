import { inputOf, turnOf } from '@/lib/host-chat/views';
import { textOf } from '@/lib/model/writing';
import { hostChatsOf } from '@/proxy/store/host-chats';
import type { Trace } from '@/proxy/store/trace';

/** Each conversation of a model tap's trace, as its turns. `lines` is what a turn shows, in order. */
export async function conversationsIn(trace: Trace) {
  const chats = await hostChatsOf(trace);
  return Array.from(chats.conversations.values(), ({ turns }) =>
    turns.map(({ seq, standing }) => {
      const [{ additions, changes }, { text, calls }] = [inputOf(chats, seq), turnOf(chats, seq)];
      const lines = [
        ...additions.map(({ role, parts }) => `${role}: ${textOf(parts)}`),
        ...(text ? [`model: ${text}`] : []),
        ...calls.map(({ name, result }) => `${name} → ${result ? textOf(result.parts) : '?'}`),
      ];
      const notes = Object.fromEntries(Object.entries(changes).filter(([, value]) => value));
      return { seq, lines, notes: standing === 'kept' ? notes : { ...notes, standing } };
    }),
  );
}
