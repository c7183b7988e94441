import { exchangeIn } from '@/lib/chat/exchange-in';
import { compileFilter } from '@/lib/filter/filter';
import { rowLines } from '@/lib/history/row-line';
import { terminalSafeJson } from '@/lib/json/text';
import { RecentMap } from '@/lib/recent-map';
import type { Line } from '@/lib/text/styled';
import { NumberColumn } from '@/lib/trace/columns';
import type { TraceEvent } from '@/lib/trace/events';
import { followTrace } from '@/proxy/store/follow-trace';
import type { Trace } from '@/proxy/store/trace';
import { flushed, isOutputClosed, print } from './terminal';

const ROWS_AT_A_TIME = 1000;

export interface RowOptions {
  filter: string;
  json?: boolean;
}

/** What other traces add to the rows of this one. */
export interface RowNotes {
  /** Resolves with the rows whose notes have changed. */
  update(): Promise<number[]>;
  /** Each note is a few lines, which are printed again if they change. */
  of(row: number): Line[][];
  close(): void;
}

export async function printAll(
  { history: { rows } }: Trace,
  printRows: (rows: number[]) => void,
): Promise<void> {
  for (let start = 0; start < rows.length && !isOutputClosed(); start += ROWS_AT_A_TIME) {
    printRows(
      Array.from(
        { length: Math.min(ROWS_AT_A_TIME, rows.length - start) },
        (_, offset) => start + offset,
      ),
    );
    await flushed();
  }
}

/** A request that was printed as pending is printed again once it is settled. */
export async function printAsItGrows(
  trace: Trace,
  flags: RowOptions,
  stop: AbortSignal,
  endsWithWriter: boolean,
  notes?: RowNotes,
): Promise<void> {
  const { rows } = trace.history;
  const printRows = rowPrinter(trace, flags, notes);
  await printAll(trace, printRows);
  const ended = new AbortController();
  let [rowsSeen, changesSeen] = [rows.length, rows.changed.length];
  await followTrace(trace, AbortSignal.any([stop, ended.signal]), async (isLive) => {
    const touched = new Set(await notes?.update());
    while (changesSeen < rows.changed.length) touched.add(rows.changed.get(changesSeen++));
    while (rowsSeen < rows.length) touched.add(rowsSeen++);
    printRows([...touched].sort((a, b) => a - b));
    if (endsWithWriter && !isLive) ended.abort();
  });
  notes?.close();
  trace.close();
}

export function rowPrinter(
  trace: Trace,
  { filter, json }: RowOptions,
  notes?: RowNotes,
): (rows: number[]) => void {
  const matches = compileFilter(filter, trace);
  const printedEvents = new NumberColumn(Uint8Array);
  const printedStates = new RecentMap<number, string>(ROWS_AT_A_TIME);
  const printedNotes = new RecentMap<string, string>(ROWS_AT_A_TIME);
  const newNotesOf = (index: number): Line[] =>
    (notes?.of(index) ?? []).flatMap((lines, place) => {
      const [key, text] = [`${index} ${place}`, JSON.stringify(lines)];
      if (printedNotes.get(key) === text) return [];
      printedNotes.set(key, text);
      return lines;
    });
  const linesOf = (index: number): Line[] => {
    const row = trace.history.row(index);
    if (json) {
      const fresh = trace.history
        .eventsOf(index)
        .filter((position) => !printedEvents.get(position));
      for (const position of fresh) printedEvents.set(position, 1);
      return fresh.map((position) => [terminalSafeJson(trace.line(position).toString().trim())]);
    }
    const problems = trace.history.problems.ofRow(index);
    // A row also changes when its HTTP response arrives, but its printed line does not.
    const state = `${row.status} ${problems.length}`;
    const noted = newNotesOf(index);
    if (printedStates.get(index) === state) return noted;
    printedStates.set(index, state);
    const eventAt = (position: number): TraceEvent => trace.event(position);
    // No event holds the diagnosis of a provider's refusal. It is read from the whole exchange.
    const failed = row.kind === 'model' && row.status === 'error';
    const exchange = failed ? exchangeIn(trace.history.eventsOf(index).map(eventAt)) : undefined;
    return [...rowLines(row, problems, eventAt, exchange?.failure?.diagnosis), ...noted];
  };
  return (rows) => {
    print(rows.filter(matches).flatMap(linesOf));
  };
}
