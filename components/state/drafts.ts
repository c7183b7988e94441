import { useMemo } from 'react';
import { create } from 'zustand';
import type { ConnectionState } from '@/lib/bridge/state';
import { tryParseJson } from '@/lib/json/text';
import { at, stringAt } from '@/lib/json/value';
import { readBrokenFields, type BrokenField } from '@/lib/schema/broken-fields';
import { describeTarget } from '@/lib/target/target';

const MAX_STORED_LENGTH = 500_000;
const DRAFT_PREFIX = 'mcp-inspect.draft:';

/** What the user has typed for one tool, prompt or template, or in the Console. */
export interface Draft {
  /** A form's value, as valid JSON. The Console keeps any text here. */
  json: string;
  /** The JSON tab's text, while it does not parse. */
  broken?: string;
  brokenFields?: BrokenField[];
}

const useDrafts = create<Partial<Record<string, Draft>>>(() => ({}));

/** Keyed by target, not by connection, so that a draft survives a restart of the inspector. */
export function draftKey({ spec }: ConnectionState, subject: string): string {
  return DRAFT_PREFIX + JSON.stringify([describeTarget(spec.target), subject]);
}

/** What is typed in a trace's form belongs to the chosen run, and not to the live server's draft. */
export function traceDraftKey(connection: string, subject: string, run = 'latest'): string {
  return `mcp-inspect.trace-draft:${connection}:${subject}:${run}`;
}

/** Answers use sessionStorage, since they may be private and their question may be withdrawn. */
export function answerKey(connection: string, question: number): string {
  return `mcp-inspect.answer:${connection}:${question}`;
}

/** The unsaved checks or eval cases. They stay with the tab, since a port may serve another project later. */
export function entryDraftsKey(file: string): string {
  return `mcp-inspect.entry-drafts:${file}`;
}

function storageOf(key: string): Storage {
  return key.startsWith(DRAFT_PREFIX) ? localStorage : sessionStorage;
}

/** Copies in drafts that are typed in other tabs, which an edit here would otherwise overwrite. */
export function followOtherTabs(): () => void {
  const onStorage = ({ key, newValue }: StorageEvent): void => {
    if (key?.startsWith(DRAFT_PREFIX) && newValue)
      useDrafts.setState({ [key]: parseDraft(newValue) });
  };
  addEventListener('storage', onStorage);
  return () => {
    removeEventListener('storage', onStorage);
  };
}

export function useDraft(key: string): Draft | undefined {
  const edited = useDrafts((drafts) => drafts[key]);
  return useMemo(() => edited ?? parseDraft(storageOf(key).getItem(key) ?? ''), [edited, key]);
}

/** The draft as it is now, for a handler that changes it more than once before the next render. */
export function currentDraft(key: string): Draft | undefined {
  return useDrafts.getState()[key] ?? parseDraft(storageOf(key).getItem(key) ?? '');
}

export function saveDraft(key: string, draft: Draft): void {
  useDrafts.setState({ [key]: draft });
  const text = JSON.stringify(draft);
  // A draft that is too large for the browser's storage is kept only in memory.
  dropDraft(key);
  try {
    if (text.length <= MAX_STORED_LENGTH) storageOf(key).setItem(key, text);
  } catch {
    // The storage is full.
  }
}

function parseDraft(text: string): Draft | undefined {
  const stored = tryParseJson(text);
  const json = stringAt(stored, 'json');
  if (json === undefined) return undefined;
  const brokenFields = readBrokenFields(at(stored, 'brokenFields'));
  return { json, broken: stringAt(stored, 'broken'), brokenFields };
}

export function dropDraft(key: string): void {
  storageOf(key).removeItem(key);
}
