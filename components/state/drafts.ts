import { useMemo } from 'react';
import { create } from 'zustand';
import type { ConnectionState } from '@/lib/bridge/state';
import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import { describeTarget } from '@/lib/target/target';

const MAX_STORED_LENGTH = 500_000;
const DRAFT_PREFIX = 'mcp-inspect.draft:';

/** What the user has typed for one tool, prompt or template, or in the Console. */
export interface Draft {
  /** A form's value, as valid JSON. The Console keeps any text here. */
  json: string;
  /** The JSON tab's text, while it does not parse. */
  broken?: string;
}

const useDrafts = create<Partial<Record<string, Draft>>>(() => ({}));

/** By target, not by connection, so that a draft is still there when the inspector is next started. */
export function draftKey({ spec }: ConnectionState, subject: string): string {
  return DRAFT_PREFIX + JSON.stringify([describeTarget(spec.target), subject]);
}

/** An answer may be private, and its question may be withdrawn, so it goes when the tab is closed. */
export function answerKey(connection: string, question: number): string {
  return `mcp-inspect.answer:${connection}:${question}`;
}

function storageOf(key: string): Storage {
  return key.startsWith(DRAFT_PREFIX) ? localStorage : sessionStorage;
}

/** Takes up what is typed in another tab, which an edit here would otherwise overwrite. */
export function followOtherTabs(): () => void {
  const takeUp = ({ key, newValue }: StorageEvent): void => {
    if (key?.startsWith(DRAFT_PREFIX) && newValue) useDrafts.setState({ [key]: draftIn(newValue) });
  };
  addEventListener('storage', takeUp);
  return () => {
    removeEventListener('storage', takeUp);
  };
}

export function useDraft(key: string): Draft | undefined {
  const edited = useDrafts((drafts) => drafts[key]);
  return useMemo(() => edited ?? draftIn(storageOf(key).getItem(key) ?? ''), [edited, key]);
}

export function saveDraft(key: string, draft: Draft): void {
  useDrafts.setState({ [key]: draft });
  const text = JSON.stringify(draft);
  // One that is too large for the browser's storage lasts until the page is closed.
  dropDraft(key);
  try {
    if (text.length <= MAX_STORED_LENGTH) storageOf(key).setItem(key, text);
  } catch {
    // The storage is full.
  }
}

function draftIn(text: string): Draft | undefined {
  const stored = tryParseJson(text);
  const json = stringAt(stored, 'json');
  return json === undefined ? undefined : { json, broken: stringAt(stored, 'broken') };
}

export function dropDraft(key: string): void {
  storageOf(key).removeItem(key);
}
