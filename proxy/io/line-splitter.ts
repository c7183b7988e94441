import { msg } from '@/lib/i18n/text';
import { FRAME_LIMIT } from '@/lib/limits';

const LINE_FEED = 0x0a;

export class FrameTooLargeError extends Error {
  /** `earlier` is what had come of the message before the chunk that took it over the limit. */
  constructor(readonly earlier: readonly Buffer[] = []) {
    super(msg`A message is over ${FRAME_LIMIT}`);
  }
}

/**
 * Splits bytes at line feeds only. Node's readline decodes first, splits at other characters too,
 * and has no length limit.
 */
export class LineSplitter {
  private parts: Buffer[] = [];
  private partBytes = 0;

  constructor(
    private readonly maxLineBytes: number,
    private readonly onLine: (line: Buffer) => void,
  ) {}

  /** Throws once a line passes the limit, without waiting for its end. */
  push(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; end = chunk.indexOf(LINE_FEED, start)) {
      const line = chunk.subarray(start, end);
      if (this.partBytes === 0 && line.length <= this.maxLineBytes) this.onLine(line);
      else {
        this.hold(line);
        this.release();
      }
      start = end + 1;
    }
    if (start < chunk.length) this.hold(chunk.subarray(start));
  }

  /** The unfinished line, unless it is longer than `maxBytes`. */
  peek(maxBytes: number): Buffer | undefined {
    return this.partBytes > 0 && this.partBytes <= maxBytes ? Buffer.concat(this.parts) : undefined;
  }

  /** Emits the unfinished line, if there is one. */
  flush(): void {
    if (this.partBytes > 0) this.release();
  }

  private hold(part: Buffer): void {
    this.parts.push(part);
    this.partBytes += part.length;
    if (this.partBytes <= this.maxLineBytes) return;
    const earlier = this.parts.slice(0, -1);
    this.parts = [];
    this.partBytes = 0;
    throw new FrameTooLargeError(earlier);
  }

  private release(): void {
    const line =
      this.parts.length === 1 && this.parts[0] ? this.parts[0] : Buffer.concat(this.parts);
    this.parts = [];
    this.partBytes = 0;
    this.onLine(line);
  }
}
