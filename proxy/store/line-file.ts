import { closeSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import { msg } from '@/lib/i18n/text';
import { MAX_UNWRITTEN_BYTES } from '@/lib/limits';
import { LineSplitter } from '@/proxy/io/line-splitter';
import { LineExtents } from './line-extents';
import { PRIVATE_FILE } from './state-folder';

const BATCH_BYTES = 1024 * 1024;
/** A larger chunk would be in use for long enough to stay in memory until a full collection. */
const SCANNED_BYTES = 64 * 1024;
/** Lines over this size are dropped first, so that the handshake and the lists outlast large results. */
const LARGE_LINE_BYTES = 256 * 1024;

interface FileOptions {
  isReadOnly?: boolean;
  /** Takes the place of each line that was dropped. */
  placeholder?: string;
}

export interface ScanOptions {
  /** The file is still being written, so a last line with no line feed is held back. */
  isGrowing?: boolean;
  maxBytes?: number;
}

/**
 * An append-only file of lines, each readable by its position. Appends are written once per turn of
 * the event loop. After a failed write, lines stay readable in memory until the next try, up to
 * a limit past which the oldest are dropped.
 */
export class LineFile {
  /** Why the latest write failed. */
  fault: unknown;
  /** Why lines were dropped, if any were. This stays set when writing works again. */
  dropFault: unknown;
  /** False for a device or a pipe, from which written lines cannot be read back. */
  readonly isRegular: boolean;
  private readonly descriptor: number;
  private readonly isReadOnly: boolean;
  private readonly placeholder: string;
  private readonly index = new LineExtents();
  private readonly splitter: LineSplitter;
  private visit: ((line: string, position: number) => void) | undefined;
  /** The last lines, which are not yet fully written to disk. */
  private readonly queued: string[] = [];
  private isFlushScheduled = false;
  /** The bytes of the queue that are only repeats of the placeholder, and so take no memory. */
  private placeholderBytes = 0;
  private written = 0;
  /** After closing, the system may reuse the descriptor for another file. */
  private closed = false;

  constructor(
    path: string,
    maxLineBytes: number,
    { isReadOnly = false, placeholder = '' }: FileOptions = {},
  ) {
    this.splitter = new LineSplitter(maxLineBytes, (line) => {
      this.visit?.(line.toString(), this.index.push(line.length));
    });
    this.isReadOnly = isReadOnly;
    this.placeholder = placeholder;
    this.descriptor = openSync(path, isReadOnly ? 'r' : 'a+', PRIVATE_FILE);
    this.isRegular = fstatSync(this.descriptor).isFile();
  }

  get length(): number {
    return this.index.count;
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
      const chunk = this.readDisk(this.written, Math.min(SCANNED_BYTES, end - this.written));
      this.written += chunk.length;
      this.splitter.push(chunk);
    }
    if (end < size || isGrowing) return end < size;
    this.splitter.flush();
    // A crash may have cut the last line short. If we record, the next flush adds its line feed.
    if (this.isReadOnly) this.written = Math.max(this.written, this.index.end);
    return false;
  }

  append(line: string): number {
    this.queued.push(line);
    if (!this.isFlushScheduled)
      setImmediate(() => {
        this.flush();
      });
    this.isFlushScheduled = true;
    return this.index.push(Buffer.byteLength(line));
  }

  read(position: number): Buffer {
    if (position >= this.length) throw new RangeError(msg`The trace has no event ${position}.`);
    const queued = this.queued[position - this.firstQueued];
    return queued === undefined
      ? this.readDisk(this.index.startOf(position), this.index.lengthOf(position))
      : Buffer.from(queued);
  }

  /**
   * This line and as many of the next as fit in `space`, read as Latin-1, and where each ends in
   * that text. Undefined if this line is not on disk yet.
   */
  readSeveral(first: number, space: Buffer): { text: string; ends: number[] } | undefined {
    const { firstQueued, index } = this;
    if (first >= firstQueued) return undefined;
    let end = index.lengthOf(first);
    const ends = [end];
    for (let position = first + 1; position < firstQueued; position++) {
      if (end + 1 + index.lengthOf(position) > space.length) break;
      ends.push((end += 1 + index.lengthOf(position)));
    }
    const bytes = this.readDisk(index.startOf(first), end, end <= space.length ? space : undefined);
    return { text: bytes.toString('latin1', 0, end), ends };
  }

  flush(): void {
    this.isFlushScheduled = false;
    if (this.closed) return;
    try {
      while (this.queued.length > 0) this.writeBatch();
      this.fault = undefined;
    } catch (error) {
      this.fault = error;
      if (this.heldBytes > MAX_UNWRITTEN_BYTES) this.dropLines();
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
    const { firstQueued, queued, index } = this;
    const start = index.startOf(firstQueued);
    const starts: number[] = [];
    let end = start;
    while (starts.length < queued.length && end - start < BATCH_BYTES) {
      starts.push(end);
      end += index.lengthOf(firstQueued + starts.length - 1) + 1;
    }
    // The line before may still lack its line feed, and the first line may be partly written.
    const from = Math.min(start, this.written);
    const bytes = Buffer.allocUnsafe(end - from).fill('\n');
    starts.forEach((lineStart, line) => bytes.write(queued[line] ?? '', lineStart - from));
    let rest = bytes.subarray(this.written - from);
    while (rest.length > 0) {
      const bytesWritten = writeSync(this.descriptor, rest);
      this.written += bytesWritten;
      rest = rest.subarray(bytesWritten);
    }
    const batch = queued.splice(0, starts.length);
    if (this.placeholderBytes === 0) return;
    const placeholders = batch.filter((line) => line === this.placeholder).length;
    this.placeholderBytes -= placeholders * (Buffer.byteLength(this.placeholder) + 1);
  }

  private get heldBytes(): number {
    return this.index.end - this.written - this.placeholderBytes;
  }

  /** Frees half of the limit, so that this is seldom needed. The newest line always stays. */
  private dropLines(): void {
    const { firstQueued, queued, index, placeholder } = this;
    const placeholderLength = Buffer.byteLength(placeholder);
    const lengths = queued.map((_, line) => index.lengthOf(firstQueued + line));
    const firstUnwritten = index.startOf(firstQueued) < this.written ? 1 : 0;
    let excess = this.heldBytes - MAX_UNWRITTEN_BYTES / 2;
    for (const minLength of [LARGE_LINE_BYTES, 0]) {
      for (let line = firstUnwritten; line < queued.length - 1 && excess > 0; line++) {
        const length = lengths[line] ?? 0;
        if (length < minLength || queued[line] === placeholder) continue;
        excess -= length + 1;
        [queued[line], lengths[line]] = [placeholder, placeholderLength];
        this.placeholderBytes += placeholderLength + 1;
        this.dropFault = this.fault;
      }
    }
    index.replaceLast(lengths);
  }

  private readDisk(
    start: number,
    length: number,
    buffer: Buffer = Buffer.allocUnsafe(length),
  ): Buffer {
    if (readSync(this.descriptor, buffer, 0, length, start) < length) {
      throw new Error(msg`The trace file was cut short by another program.`);
    }
    return buffer;
  }
}
