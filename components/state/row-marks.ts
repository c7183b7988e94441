import { useMemo } from 'react';
import type { RowMark } from '@/lib/history/views';
import { tryParseJson } from '@/lib/json/text';
import { arrayAt, at, numberAt, stringAt, type Json } from '@/lib/json/value';
import { useBridge } from './bridge';
import { showNotice } from './notices';
import { storeText, useStoredText } from './stored-text';

const KEY = 'mcp-inspect.row-marks';
const REMEMBERED_TRACES = 50;

/** What the user has cleared and pinned in History. */
interface RowMarks {
  /** The last row that is cleared from the view. */
  cleared: RowMark | undefined;
  pins: RowMark[];
}

/** The marks are kept by the trace's path, so that they are there again when it is reopened. */
export function useRowMarks(connection: string): [RowMarks, (change: Partial<RowMarks>) => void] {
  const path = useBridge(
    ({ connections }) => connections.find(({ id }) => id === connection)?.tracePath,
  );
  const stored = useStoredText(KEY);
  const marks = useMemo(() => marksIn(entriesIn(stored), path), [stored, path]);
  const update = (change: Partial<RowMarks>): void => {
    const entries = entriesIn(localStorage.getItem(KEY));
    const others = entries.filter((entry) => stringAt(entry, 'path') !== path);
    const changed = { path, ...marksIn(entries, path), ...change };
    try {
      storeText(KEY, JSON.stringify([changed, ...others].slice(0, REMEMBERED_TRACES)));
    } catch (error) {
      showNotice(error);
    }
  };
  return [marks, update];
}

export function isSameRow(a: RowMark, b: RowMark): boolean {
  return a.index === b.index && a.time === b.time;
}

function entriesIn(stored: string | null): Json[] {
  return arrayAt(tryParseJson(stored ?? '')) ?? [];
}

function marksIn(entries: Json[], path: string | undefined): RowMarks {
  const entry = entries.find((one) => stringAt(one, 'path') === path);
  return {
    cleared: markIn(at(entry, 'cleared')),
    pins: arrayAt(entry, 'pins')?.flatMap((pin) => markIn(pin) ?? []) ?? [],
  };
}

function markIn(value: Json | undefined): RowMark | undefined {
  const [index, time] = [numberAt(value, 'index'), numberAt(value, 'time')];
  return index === undefined || time === undefined ? undefined : { index, time };
}
