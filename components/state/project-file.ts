import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { tryParseJson } from '@/lib/json/text';
import { arrayAt, stringAt } from '@/lib/json/value';
import { currentDraft, entryDraftsKey, saveDraft, useDraft, type Draft } from './drafts';
import { queryClient } from './query-client';

/** The file is polled, because it may be edited elsewhere at any time. */
const POLL_MS = 2000;

/** An edit that is not saved yet. `was` is the entry as it was listed when the edit began. */
export interface EntryDraft {
  was: string | undefined;
  text: string;
}

/** The entries of a project's file, such as its checks, as the page edits them. Each is JSON text. */
export interface EditableEntries {
  /** Replaces the entry `was` by `text`. Without `was` it adds, and without `text` it removes. */
  edit: (change: Partial<EntryDraft>) => Promise<void>;
  setDraft: (key: string, draft: EntryDraft | undefined) => void;
}

interface ProjectFile<Listing> extends EditableEntries {
  useListing: (options?: { isWatched?: boolean }) => Listing | undefined;
  useDrafts: () => Map<string, EntryDraft>;
}

interface Source<Listing> {
  key: string;
  /** Resolves with null if the file still has the revision `known`. */
  list: (known: string | undefined) => Promise<Listing | null>;
  edit: (change: Partial<EntryDraft>) => Promise<unknown>;
}

export function projectFile<Listing extends { revision?: string }>({
  key,
  list,
  edit,
}: Source<Listing>): ProjectFile<Listing> {
  const queryKey = [key];
  const draftsKey = entryDraftsKey(key);
  const queryFn = async (): Promise<Listing | null> => {
    const known = queryClient.getQueryData<Listing | null>(queryKey) ?? null;
    return (await list(known?.revision)) ?? known;
  };
  return {
    useListing: ({ isWatched = true } = {}) =>
      useQuery({
        queryKey,
        queryFn,
        staleTime: 0,
        refetchInterval: isWatched && POLL_MS,
        structuralSharing: true,
      }).data ?? undefined,
    useDrafts() {
      const stored = useDraft(draftsKey);
      return useMemo(() => draftsIn(stored), [stored]);
    },
    async edit(change) {
      await edit(change);
      await queryClient.invalidateQueries({ queryKey });
    },
    setDraft(entry, draft) {
      const drafts = draftsIn(currentDraft(draftsKey));
      if (draft) drafts.set(entry, draft);
      else drafts.delete(entry);
      saveDraft(draftsKey, { json: JSON.stringify([...drafts]) });
    },
  };
}

function draftsIn(stored: Draft | undefined): Map<string, EntryDraft> {
  return new Map(
    arrayAt(tryParseJson(stored?.json ?? '[]'))?.map((pair) => [
      stringAt(pair, 0) ?? '',
      { was: stringAt(pair, 1, 'was'), text: stringAt(pair, 1, 'text') ?? '' },
    ]),
  );
}
