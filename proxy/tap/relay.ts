import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { FrameTooLargeError, LineSplitter } from '@/proxy/io/line-splitter';

/** A descendant of the server may hold a pipe open for ever, so this much silence counts as its end. */
const SILENCE_MS = 700;

interface RelayOptions {
  /** If false, `onLine` has to pass each line on. The relay then passes only a line that is over the limit. */
  passesBytes: boolean;
  /** `isEnded` is false for a last line that has no line feed. */
  onLine: (line: Buffer, isEnded: boolean) => void;
  onOverlongLine: () => void;
}

/** Passes bytes on first, and only then cuts them into lines. */
export class Relay {
  private readonly lines: LineSplitter;
  private readonly closed: Promise<true>;
  private chunks = 0;
  /** True while in the middle of a line that is over the limit. */
  private isSkipping = false;
  private isAtEnd = false;

  constructor(
    from: Readable,
    private readonly to: Writable,
    private readonly options: RelayOptions,
  ) {
    this.lines = new LineSplitter(MAX_FRAME_BYTES, (line) => {
      options.onLine(line, !this.isAtEnd);
    });
    this.closed = new Promise((resolve) =>
      from.on('close', () => {
        resolve(true);
      }),
    );
    // The writer learns that its reader has gone, as it would with no tap.
    to.on('error', () => from.destroy());
    from.on('error', () => to.end());
    if (options.passesBytes) from.pipe(to, { end: false });
    from.on('data', (chunk: Buffer) => {
      this.read(chunk);
      if (options.passesBytes || !to.writableNeedDrain) return;
      from.pause();
      to.once('drain', () => from.resume());
    });
    from.on('end', () => {
      this.recordRest();
    });
  }

  async drained(): Promise<void> {
    for (let seen = -1; seen !== this.chunks || this.to.writableNeedDrain;) {
      seen = this.chunks;
      if (await Promise.race([this.closed, delay(SILENCE_MS, false)])) return;
    }
  }

  recordRest(): void {
    this.isAtEnd = true;
    this.lines.flush();
  }

  private passOverlong(parts: readonly Buffer[]): void {
    if (!this.options.passesBytes) for (const part of parts) this.to.write(part);
  }

  private read(chunk: Buffer): void {
    this.chunks++;
    const start = this.isSkipping ? chunk.indexOf('\n') + 1 : 0;
    if (this.isSkipping) this.passOverlong([start === 0 ? chunk : chunk.subarray(0, start)]);
    if (this.isSkipping && start === 0) return;
    this.isSkipping = false;
    try {
      this.lines.push(chunk.subarray(start));
    } catch (error) {
      if (error instanceof FrameTooLargeError) this.passOverlong(error.earlier);
      this.options.onOverlongLine();
      this.isSkipping = true;
      this.read(chunk);
    }
  }
}
