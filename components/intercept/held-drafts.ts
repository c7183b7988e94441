import { useState } from 'react';
import { RecentMap } from '@/lib/recent-map';

const KEPT_DRAFTS = 20;

interface HeldDraft {
  edit?: string;
  /** Set while the user writes an answer in the server's place. */
  answer?: string;
}

const drafts = new RecentMap<number, HeldDraft>(KEPT_DRAFTS);

/** What the user has typed for a held message. It is kept while they look at another. */
export function useHeldDraft(id: number): [HeldDraft, (change: HeldDraft) => void] {
  const [draft, setDraft] = useState(() => drafts.get(id) ?? {});
  const change = (changed: HeldDraft): void => {
    const next = { ...draft, ...changed };
    drafts.set(id, next);
    setDraft(next);
  };
  return [draft, change];
}
