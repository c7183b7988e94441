import { KeyBag, type Fingerprint } from './fingerprint';
import type { Changes } from './state';
import type { TurnRecord } from './turn-record';

// How a request differs from an earlier one.

/** A host asks for a summary, or lets an agent take notes, with its own prompt and few tools or none. */
export function isAside({ system, tools }: Fingerprint, main: Fingerprint): boolean {
  const kept = [...main.tools.keys()].filter((name) => tools.has(name));
  return system !== main.system && kept.length * 2 < main.tools.size;
}

/** `added` are the places of the pieces that are neither in the history nor in the reply to it. */
export function compare(
  { keys }: Fingerprint,
  history: readonly number[],
  answered: TurnRecord | undefined,
): { added: number[]; gone: KeyBag; replyStart: number | undefined } {
  const [gone, reply] = [new KeyBag(history), new KeyBag(answered?.reply?.keys ?? [])];
  const added: number[] = [];
  let replyStart: number | undefined;
  for (const [place, key] of keys.entries()) {
    if (gone.take(key)) continue;
    if (reply.take(key)) replyStart ??= place;
    else added.push(place);
  }
  return { added, gone, replyStart };
}

export function setupChanges(before: Fingerprint, after: Fingerprint): Changes {
  const names = [...after.tools.keys()];
  const tools = {
    added: names.filter((name) => !before.tools.has(name)),
    removed: [...before.tools.keys()].filter((name) => !after.tools.has(name)),
    changed: names.filter((name) => {
      const [old, now] = [before.tools.get(name), after.tools.get(name)];
      return old !== undefined && now !== undefined && old !== now;
    }),
  };
  return {
    systemSince: before.system === after.system ? undefined : before.seq,
    tools: Object.values(tools).some((list) => list.length > 0) ? tools : undefined,
  };
}
