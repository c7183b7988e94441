import { constants } from 'node:buffer';
import { EventEmitter } from 'node:events';
import type { FilteredView, HistoryView, RowWindow } from '@/lib/bridge/state';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError, messageOf } from '@/lib/errors';
import { compileFilter } from '@/lib/filter/filter';
import { FilteredRows } from '@/lib/filter/filtered-rows';
import type { JsonObject } from '@/lib/json/value';
import { messagesIn } from '@/lib/protocol/message';
import { Recent } from '@/lib/recent';
import type { EventBody, TraceEvent } from '@/lib/trace/events';
import { checkHeader, headerLine, readTraceLine } from '@/lib/trace/format';
import { History } from '@/lib/trace/history';
import { PRODUCT } from '@/proxy/package-info';
import { LineFile } from './line-file';
import { timeLimited } from './time-limit';

const REMEMBERED_FILTERS = 8;
/** A filter works for this long at a time, so that the server's traffic never waits for it. */
const FILTER_SLICE_MS = 25;

export interface Appended {
  seq: number;
  position: number;
  /** Its History row, or that of each message of a frame. */
  rows: number[];
}

interface Events {
  append: [event: TraceEvent, messages: readonly JsonObject[]];
}

/** A trace file, and its index. */
export class Trace extends EventEmitter<Events> {
  readonly history = new History(timeLimited);
  /** Lines of an earlier recording that could not be read, such as one cut off by a crash. */
  damagedLines = 0;
  private readonly file: LineFile;
  private readonly filtered = new Recent<string, FilteredRows>(REMEMBERED_FILTERS);
  private lastSeq = 0;
  private lastRun = 0;

  /** To record, it creates the file, or continues the trace that it holds. */
  constructor(
    readonly path: string,
    private readonly purpose: 'record' | 'read' = 'record',
  ) {
    super();
    try {
      this.file = new LineFile(path, { isReadOnly: purpose === 'read' });
    } catch (error) {
      throw new InputError(
        purpose === 'read'
          ? `Cannot read ${path} (${messageOf(error)}). Check the path.`
          : `Cannot record to ${path} (${messageOf(error)}). Name a file in a folder that exists and that you can write to.`,
      );
    }
    try {
      this.load();
    } catch (error) {
      this.file.close();
      throw error;
    }
  }

  get fault(): Diagnosis | undefined {
    if (this.file.fault === undefined) return undefined;
    return {
      cause: `The trace cannot be written to ${this.path}.`,
      evidence: [messageOf(this.file.fault)],
      fix: 'Free some disk space. Until then, events are kept in memory.',
    };
  }

  beginRun(): number {
    return ++this.lastRun;
  }

  append(run: number, body: EventBody, messages: readonly JsonObject[] = []): Appended {
    const time = Math.round((performance.timeOrigin + performance.now()) * 1000) / 1000;
    const event: TraceEvent = { seq: ++this.lastSeq, time, run, ...body };
    const position = this.file.append(JSON.stringify(event));
    const rows = this.history.add({ event, position, size: wireSize(event), messages });
    this.emit('append', event, messages);
    return { seq: event.seq, position, rows };
  }

  window(view: HistoryView | FilteredView, start: number | 'end', count: number): RowWindow {
    if (typeof view === 'string') return this.history.window(view, start, count);
    const { filter, unfolded } = view;
    const rows =
      this.filtered.get(filter) ?? new FilteredRows(this.history, compileFilter(filter, this));
    this.filtered.set(filter, rows);
    const deadline = performance.now() + FILTER_SLICE_MS;
    rows.catchUp(() => performance.now() < deadline);
    return rows.window(new Set(unfolded), start, count);
  }

  silence(rules: readonly string[]): void {
    this.history.problems.silence(rules);
    this.filtered.clear();
  }

  event(position: number): TraceEvent {
    return JSON.parse(this.line(position).toString()) as TraceEvent;
  }

  /** The event's line, unparsed, for passing on. */
  line(position: number): Buffer {
    return this.file.read(position);
  }

  close(): void {
    this.file.close();
  }

  private load(): void {
    let lines = 0;
    this.file.scan((line, position) => {
      if (lines++ === 0) checkHeader(line, this.path, this.purpose);
      else if (line.trim() !== '') this.loadEvent(line, position);
    }, constants.MAX_STRING_LENGTH);
    if (lines === 0 && this.purpose === 'read') checkHeader('', this.path, this.purpose);
    if (lines === 0) this.file.append(headerLine(`${PRODUCT.name} ${PRODUCT.version}`, new Date()));
    this.history.endAllRuns();
  }

  private loadEvent(text: string, position: number): void {
    const line = readTraceLine(text);
    if (line.type === 'damaged') {
      this.damagedLines++;
      return;
    }
    const { seq, run } = line.type === 'event' ? line.event : line;
    this.lastSeq = Math.max(this.lastSeq, seq);
    this.lastRun = Math.max(this.lastRun, run);
    if (line.type === 'unknown') return;
    const { event } = line;
    const messages = event.kind === 'frame' ? messagesIn(event.raw) : [];
    this.history.add({ event, position, size: wireSize(event), messages });
  }
}

function wireSize(event: TraceEvent): number {
  if (!('raw' in event)) return 0;
  return event.rawBase64
    ? Buffer.byteLength(event.rawBase64, 'base64')
    : Buffer.byteLength(event.raw);
}
