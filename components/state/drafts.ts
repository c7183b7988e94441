import { useMemo } from 'react';
import { create } from 'zustand';
import type { ConnectionState } from '@/lib/bridge/state';
import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import { describeTarget } from '@/lib/target/target';

const MAX_STORED_LENGTH = 500_000;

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
  return `mcp-inspect.draft:${JSON.stringify([describeTarget(spec.target), subject])}`;
}

export function useDraft(key: string): Draft | undefined {
  const edited = useDrafts((drafts) => drafts[key]);
  return useMemo(() => edited ?? storedDraft(key), [edited, key]);
}

export function saveDraft(key: string, draft: Draft): void {
  useDrafts.setState({ [key]: draft });
  const text = JSON.stringify(draft);
  // One that is too large for the browser's storage lasts until the page is closed.
  localStorage.removeItem(key);
  try {
    if (text.length <= MAX_STORED_LENGTH) localStorage.setItem(key, text);
  } catch {
    // The storage is full.
  }
}

function storedDraft(key: string): Draft | undefined {
  const stored = tryParseJson(localStorage.getItem(key) ?? '');
  const json = stringAt(stored, 'json');
  return json === undefined ? undefined : { json, broken: stringAt(stored, 'broken') };
}

export function dropDraft(key: string): void {
  localStorage.removeItem(key);
}
