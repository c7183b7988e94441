import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { LineSplitter } from '@/proxy/io/line-splitter';

/** A descendant of the server may hold a pipe open for ever, so this much silence counts as its end. */
const SILENCE_MS = 700;

interface RelayOptions {
  /** If false, the relay only reads, and `onLine` has to pass each line on. */
  passesBytes: boolean;
  onLine: (line: Buffer) => void;
  onOverlongLine: () => void;
}

/** Passes bytes on first, and only then cuts them into lines. */
export class Relay {
  private readonly lines: LineSplitter;
  private readonly closed: Promise<true>;
  private chunks = 0;
  /** True while in the middle of a line that is over the limit. */
  private isSkipping = false;

  constructor(
    from: Readable,
    private readonly to: Writable,
    private readonly options: RelayOptions,
  ) {
    this.lines = new LineSplitter(MAX_FRAME_BYTES, options.onLine);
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
    this.lines.flush();
  }

  private read(chunk: Buffer): void {
    this.chunks++;
    const start = this.isSkipping ? chunk.indexOf('\n') + 1 : 0;
    if (this.isSkipping && start === 0) return;
    this.isSkipping = false;
    try {
      this.lines.push(chunk.subarray(start));
    } catch {
      this.options.onOverlongLine();
      this.isSkipping = true;
      this.read(chunk);
    }
  }
}
