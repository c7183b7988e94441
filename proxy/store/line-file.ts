import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { NumberColumn } from '@/lib/trace/columns';
import { LineSplitter } from '@/proxy/transports/line-splitter';
import { PRIVATE_FILE } from './state-folder';

const SCAN_BYTES = 1024 * 1024;

export interface ScanOptions {
  /** Its writer is still at work, so a last line that has no end is waited for. */
  isGrowing?: boolean;
  maxBytes?: number;
}

/**
 * An append-only file of lines, each readable by its position. Appends are written once per turn of
 * the event loop. If the disk refuses them they wait in memory, still readable, for the next try.
 */
export class LineFile {
  /** Why the latest write failed. */
  fault: unknown;
  /** A device or a pipe takes lines, and gives none back. */
  readonly isRegular: boolean;
  private readonly descriptor: number;
  private readonly isReadOnly: boolean;
  private readonly starts = new NumberColumn(Float64Array);
  private readonly lengths = new NumberColumn(Uint32Array);
  private readonly splitter: LineSplitter;
  private visit: ((line: string, position: number) => void) | undefined;
  private queued: string[] = [];
  private unwritten = Buffer.alloc(0);
  private written = 0;
  private size = 0;
  /** Its descriptor may then be another file's. */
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

  /** Visits the lines that others have written since the last scan. Returns whether there are more. */
  scan(
    visit: (line: string, position: number) => void,
    { isGrowing, maxBytes = Infinity }: ScanOptions,
  ): boolean {
    const { size } = fstatSync(this.descriptor);
    const end = Math.min(size, this.written + maxBytes);
    this.visit = visit;
    while (this.written < end) {
      const chunk = this.readDisk(this.written, Math.min(SCAN_BYTES, end - this.written));
      this.written += chunk.length;
      this.splitter.push(chunk);
    }
    if (end < size || isGrowing) return end < size;
    this.splitter.flush();
    // A crash may have cut the last line short. The next writer ends it, so that nothing is glued to it.
    if (this.size > this.written) {
      if (this.isReadOnly) this.written = this.size;
      else this.enqueue('');
    }
    return false;
  }

  append(line: string): number {
    this.enqueue(line);
    return this.index(Buffer.byteLength(line));
  }

  read(position: number): Buffer {
    if (position >= this.starts.length) throw new RangeError(`The trace has no event ${position}.`);
    const start = this.starts.get(position);
    const end = start + this.lengths.get(position);
    if (end > this.written) this.flush();
    if (end <= this.written) return this.readDisk(start, end - start);
    return Buffer.concat([
      this.readDisk(start, Math.max(0, this.written - start)),
      this.unwritten.subarray(Math.max(0, start - this.written), end - this.written),
    ]);
  }

  flush(): void {
    if (this.queued.length === 0 || this.closed) return;
    const batch = Buffer.from(`${this.queued.join('\n')}\n`);
    this.queued = [];
    this.unwritten = this.unwritten.length > 0 ? Buffer.concat([this.unwritten, batch]) : batch;
    try {
      while (this.unwritten.length > 0) {
        const count = writeSync(this.descriptor, this.unwritten);
        this.written += count;
        this.unwritten = this.unwritten.subarray(count);
      }
      this.unwritten = Buffer.alloc(0);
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

  private enqueue(line: string): void {
    if (this.queued.push(line) === 1)
      setImmediate(() => {
        this.flush();
      });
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
