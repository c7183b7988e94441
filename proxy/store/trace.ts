import { EventEmitter } from 'node:events';
import { countWhile } from '@/lib/binary-search';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { compileFilter } from '@/lib/filter/filter';
import { FilteredRows } from '@/lib/filter/filtered-rows';
import { History } from '@/lib/history/history';
import { OutputTitles } from '@/lib/history/output-titles';
import type { FilteredView, RowWindow } from '@/lib/history/views';
import { msg } from '@/lib/i18n/text';
import { arrayAt, type Json, type JsonObject } from '@/lib/json/value';
import { LISTS, mergePages, type ListKind } from '@/lib/protocol/lists';
import { messagesIn, responseIn } from '@/lib/protocol/message';
import { RecentMap } from '@/lib/recent-map';
import type { HistoryView } from '@/lib/session/rows';
import type { ResponseRef } from '@/lib/session/state';
import { frameText, type EventBody, type TraceEvent } from '@/lib/trace/events';
import { readTraceLine } from '@/lib/trace/format';
import type { Purpose } from '@/lib/trace/header';
import type { ScanOptions } from './line-file';
import { searchLines } from './search-lines';
import { SKILL_READERS } from './skill-readers';
import { timeLimited } from './time-limit';
import { TraceEnding } from './trace-ending';
import { TraceFile } from './trace-file';
import { writeFaultOf } from './write-fault';

const REMEMBERED_FILTERS = 8;
/** A filter works for this long at a time, so that the server's traffic never waits for it. */
const FILTER_SLICE_MS = 25;

export interface Appended {
  seq: number;
  position: number;
  /** The event's History row, or one for each message of a frame. Empty for a tap, which keeps no index. */
  rows: number[];
  /** A tap leaves this out. */
  event?: TraceEvent;
}

interface Events {
  /** An event was recorded, or read. */
  append: [event: TraceEvent, messages: readonly JsonObject[]];
}

/** A trace file, and its index. */
export class Trace extends EventEmitter<Events> {
  readonly history = new History(timeLimited, SKILL_READERS);
  /** Lines of an earlier recording that could not be read, such as one cut off by a crash. */
  damagedLines = 0;
  /** How the lines that were read from the file end. */
  readonly ending = new TraceEnding();
  private readonly file: TraceFile;
  private readonly filtered = new RecentMap<string, FilteredRows>(REMEMBERED_FILTERS);
  private readonly titles = new OutputTitles(this);

  /** To record, it creates the file, or continues the trace that it holds. To read, it waits for `read`. */
  constructor(
    readonly path: string,
    purpose: Purpose = 'record',
  ) {
    super();
    this.file = new TraceFile(path, purpose, (text, position) => this.load(text, position));
    this.history.endAllRuns();
    const { lines } = this.file;
    if (lines.isRegular) return;
    // What a device refuses is kept in memory. What it takes could not be read again.
    lines.flush();
    if (lines.fault !== undefined) return;
    lines.close();
    throw new InputError(
      purpose === 'read'
        ? msg`Cannot read ${path}, which is no ordinary file. Name a file.`
        : msg`Cannot record to ${path}, which is no ordinary file. Name a file.`,
    );
  }

  get fault(): Diagnosis | undefined {
    return writeFaultOf(this.path, this.file.lines);
  }

  get lineCount(): number {
    return this.file.lines.length;
  }

  /** Reads on in a trace that another has written. Returns whether there is more. */
  read(options: ScanOptions): boolean {
    const hasMore = this.file.read(options);
    if (!hasMore && !options.isGrowing) this.history.endAllRuns();
    return hasMore;
  }

  beginRun(): number {
    return this.file.beginRun();
  }

  /** `frame` gives the parsed messages, if the event is a frame. */
  append(run: number, body: EventBody, frame?: { messages: readonly JsonObject[] }): Appended {
    const { event, position } = this.file.append(run, body);
    const rows = this.index(event, position, frame?.messages ?? []);
    return { seq: event.seq, position, rows, event };
  }

  window(view: HistoryView | FilteredView, start: number | 'end', count: number): RowWindow {
    if (typeof view === 'string') return this.history.window(view, start, count);
    try {
      const window = this.rowsPassing(view).window(new Set(view.unfolded), start, count);
      return { ...window, rows: window.rows.map((row) => this.titles.withTitle(row)) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { total: 0, start: 0, rows: [], fault: error.message };
    }
  }

  lineOf(view: FilteredView, row: number): number {
    return this.rowsPassing(view).lineOf(new Set(view.unfolded), row);
  }

  private rowsPassing({ filter, cleared }: FilteredView): FilteredRows {
    const { history } = this;
    const isCleared = cleared && history.rows.field(cleared.index, 'time') === cleared.time;
    const firstRow = isCleared ? Math.min(cleared.index + 1, history.rows.length) : 0;
    const key = `${firstRow} ${filter}`;
    const rows =
      this.filtered.get(key) ?? new FilteredRows(history, compileFilter(filter, this), firstRow);
    this.filtered.set(key, rows);
    const deadline = performance.now() + FILTER_SLICE_MS;
    rows.catchUp(() => performance.now() < deadline);
    return rows;
  }

  silence(rules: readonly string[]): void {
    this.history.problems.silence(rules);
    this.filtered.clear();
  }

  event(position: number): TraceEvent {
    return JSON.parse(this.line(position).toString()) as TraceEvent;
  }

  searchBytes(patterns: RegExp[]): (position: number) => boolean {
    return searchLines(this.file.lines, patterns);
  }

  /** The last row that begins at or before the event with this `seq`. Rows are in that order. */
  rowAt(seq: number): number {
    const { rows } = this.history;
    const begun = countWhile(rows.length, (row) => this.event(rows.field(row, 'event')).seq <= seq);
    return Math.max(0, begun - 1);
  }

  resultAt({ event, id }: ResponseRef): Json | undefined {
    return responseIn(frameText(this.event(event)), id)?.result;
  }

  /** The pages of a list, as the one result that would hold them all. */
  mergedList(kind: ListKind, pages: ResponseRef[]): JsonObject {
    return mergePages(
      kind,
      pages.map((page) => this.resultAt(page)),
    );
  }

  listedItems(kind: ListKind, pages: ResponseRef[]): Json[] {
    return arrayAt(this.mergedList(kind, pages), LISTS[kind].key) ?? [];
  }

  /** The event's line, unparsed, for passing on. */
  line(position: number): Buffer {
    return this.file.lines.read(position);
  }

  close(): void {
    this.file.close();
  }

  private load(text: string, position: number): { seq: number; run: number } | undefined {
    const line = readTraceLine(text);
    if (line.type === 'damaged') {
      this.damagedLines++;
      this.ending.addDamagedLine();
      return undefined;
    }
    if (line.type === 'unknown') return line;
    const { event } = line;
    this.ending.add(event);
    this.index(event, position, event.kind === 'frame' ? messagesIn(event.raw) : []);
    return event;
  }

  private index(event: TraceEvent, position: number, messages: readonly JsonObject[]): number[] {
    const rows = this.history.add({ event, position, size: wireSize(event), messages });
    this.emit('append', event, messages);
    return rows;
  }
}

function wireSize(event: TraceEvent): number {
  if (!('raw' in event)) return 0;
  return event.rawBase64
    ? Buffer.byteLength(event.rawBase64, 'base64')
    : Buffer.byteLength(event.raw);
}
