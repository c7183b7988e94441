import { constants } from 'node:buffer';
import { InputError, messageOf } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { numberAt } from '@/lib/json/value';
import type { EventBody, TraceEvent } from '@/lib/trace/events';
import { checkHeader, headerLine, type Purpose } from '@/lib/trace/header';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { PRODUCT } from '@/proxy/package-info';
import { LineFile, type ScanOptions } from './line-file';
import { releaseTrace } from './trace-writers';

/** Handles one event's line, and returns its `seq` and `run` if it has them. */
export type LineReader = (
  text: string,
  position: number,
) => { seq?: number; run?: number } | undefined;

const readNumbers: LineReader = (text) => {
  const event = tryParseJson(text);
  return { seq: numberAt(event, 'seq'), run: numberAt(event, 'run') };
};

/** Shown as text where the event would be. It has no `seq`, so a reader counts it as a damaged line. */
const DROPPED_EVENT = JSON.stringify({
  time: 0,
  from: 'inspector',
  kind: 'stderr',
  raw: english`This event was dropped, because the trace could not be written.`,
});

/** A trace on disk: its header, and the numbering of its events. It does not interpret them. */
export class TraceFile {
  readonly lines: LineFile;
  private hasHeader = false;
  private lastSeq = 0;
  private lastRun = 0;

  /** For recording, this creates the file, or reads the existing trace in order to continue it. */
  constructor(
    readonly path: string,
    private readonly purpose: Purpose,
    private readonly readLine = readNumbers,
  ) {
    try {
      this.lines = new LineFile(path, constants.MAX_STRING_LENGTH, {
        isReadOnly: purpose === 'read',
        placeholder: DROPPED_EVENT,
      });
    } catch (error) {
      throw new InputError(
        purpose === 'read'
          ? msg`Cannot read ${path} (${messageOf(error)}). Check the path.`
          : msg`Cannot record to ${path} (${messageOf(error)}). Name a file in a folder that exists and that you can write to.`,
      );
    }
    if (purpose === 'record') this.read();
  }

  /** Continues reading, and returns whether there is more. On an error, the file is closed. */
  read(options: ScanOptions = {}): boolean {
    try {
      const hasMore = this.lines.scan((text, position) => {
        this.handleLine(text, position);
      }, options);
      if (this.hasHeader || hasMore || options.isGrowing) return hasMore;
      if (this.purpose === 'read') checkHeader('', this.path, this.purpose);
      this.lines.append(headerLine(`${PRODUCT.name} ${PRODUCT.version}`, new Date()));
      return false;
    } catch (error) {
      this.lines.close();
      if (!(error instanceof FrameTooLargeError)) throw error;
      throw new InputError(
        msg`${this.path} has a line that is too long to read, and was left as it is. Check that it is the right file.`,
      );
    }
  }

  beginRun(): number {
    return ++this.lastRun;
  }

  append(run: number, body: EventBody): { event: TraceEvent; position: number } {
    const time = Math.round((performance.timeOrigin + performance.now()) * 1000) / 1000;
    const event: TraceEvent = { seq: ++this.lastSeq, time, run, ...body };
    return { event, position: this.lines.append(JSON.stringify(event)) };
  }

  close(): void {
    this.lines.close();
    if (this.purpose === 'record') releaseTrace(this.path);
  }

  private handleLine(text: string, position: number): void {
    if (text.trim() === '') return;
    if (!this.hasHeader) {
      checkHeader(text, this.path, this.purpose);
      this.hasHeader = true;
      return;
    }
    const { seq = 0, run = 0 } = this.readLine(text, position) ?? {};
    this.lastSeq = Math.max(this.lastSeq, seq);
    this.lastRun = Math.max(this.lastRun, run);
  }
}
