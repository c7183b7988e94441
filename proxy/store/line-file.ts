import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { NumberColumn } from '@/lib/trace/columns';
import { LineSplitter } from '@/proxy/io/line-splitter';
import { PRIVATE_FILE } from './state-folder';

const BATCH_BYTES = 1024 * 1024;

export interface ScanOptions {
  /** The file is still being written, so a last line with no line feed is held back. */
  isGrowing?: boolean;
  maxBytes?: number;
}

/**
 * An append-only file of lines, each readable by its position. Appends are written once per turn of
 * the event loop. After a failed write, lines stay readable in memory until the next try.
 */
export class LineFile {
  /** Why the latest write failed. */
  fault: unknown;
  /** False for a device or a pipe, from which written lines cannot be read back. */
  readonly isRegular: boolean;
  private readonly descriptor: number;
  private readonly isReadOnly: boolean;
  private readonly starts = new NumberColumn(Float64Array);
  private readonly lengths = new NumberColumn(Uint32Array);
  private readonly splitter: LineSplitter;
  private visit: ((line: string, position: number) => void) | undefined;
  /** The last lines, which are not yet fully written to disk. */
  private readonly queued: string[] = [];
  private isFlushScheduled = false;
  private written = 0;
  private size = 0;
  /** After closing, the system may reuse the descriptor for another file. */
  private closed = false;

  constructor(path: string, maxLineBytes: number, { isReadOnly = false } = {}) {
    this.splitter = new LineSplitter(maxLineBytes, (line) => {
      this.visit?.(line.toString(), this.index(line.length));
    });
    this.isReadOnly = isReadOnly;
    this.descriptor = openSync(path, isReadOnly ? 'r' : 'a+', PRIVATE_FILE);
    this.isRegular = fstatSync(this.descriptor).isFile();
  }

  get length(): number {
    return this.starts.length;
  }

  /** Visits the lines added to the file since the last scan. Returns whether there are more. */
  scan(
    visit: (line: string, position: number) => void,
    { isGrowing, maxBytes = Infinity }: ScanOptions,
  ): boolean {
    const { size } = fstatSync(this.descriptor);
    const end = Math.min(size, this.written + maxBytes);
    this.visit = visit;
    while (this.written < end) {
      const chunk = this.readDisk(this.written, Math.min(BATCH_BYTES, end - this.written));
      this.written += chunk.length;
      this.splitter.push(chunk);
    }
    if (end < size || isGrowing) return end < size;
    this.splitter.flush();
    // A crash may have cut the last line short. If we record, the next flush adds its line feed.
    if (this.isReadOnly) this.written = Math.max(this.written, this.size);
    return false;
  }

  append(line: string): number {
    this.queued.push(line);
    if (!this.isFlushScheduled)
      setImmediate(() => {
        this.flush();
      });
    this.isFlushScheduled = true;
    return this.index(Buffer.byteLength(line));
  }

  read(position: number): Buffer {
    if (position >= this.length) throw new RangeError(`The trace has no event ${position}.`);
    const queued = this.queued[position - this.firstQueued];
    return queued === undefined
      ? this.readDisk(this.starts.get(position), this.lengths.get(position))
      : Buffer.from(queued);
  }

  flush(): void {
    this.isFlushScheduled = false;
    if (this.closed) return;
    try {
      while (this.queued.length > 0) this.writeBatch();
      this.fault = undefined;
    } catch (error) {
      this.fault = error;
    }
  }

  close(): void {
    this.flush();
    if (!this.closed) closeSync(this.descriptor);
    this.closed = true;
  }

  private get firstQueued(): number {
    return this.length - this.queued.length;
  }

  /** Batches are small, so that a retry on a full disk costs the same however long the queue is. */
  private writeBatch(): void {
    const { firstQueued, queued, starts } = this;
    const start = starts.get(firstQueued);
    let count = 1;
    while (count < queued.length && starts.get(firstQueued + count) - start < BATCH_BYTES) count++;
    const text = `${queued.slice(0, count).join('\n')}\n`;
    let rest =
      this.written < start
        ? Buffer.from(`\n${text}`)
        : Buffer.from(text).subarray(this.written - start);
    while (rest.length > 0) {
      const bytesWritten = writeSync(this.descriptor, rest);
      this.written += bytesWritten;
      rest = rest.subarray(bytesWritten);
    }
    queued.splice(0, count);
  }

  private index(length: number): number {
    this.starts.push(this.size);
    this.size += length + 1;
    return this.lengths.push(length);
  }

  private readDisk(start: number, length: number): Buffer {
    const buffer = Buffer.allocUnsafe(length);
    if (readSync(this.descriptor, buffer, 0, length, start) < length) {
      throw new Error('The trace file was cut short by another program.');
    }
    return buffer;
  }
}
