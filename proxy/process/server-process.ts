import type { ChildProcess } from 'node:child_process';
import type { Readable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { LineSplitter, FrameTooLargeError } from '@/proxy/io/line-splitter';
import { withLineFeed } from '@/proxy/io/wire-text';
import { treeOf, type ProcessTree } from './process-tree';
import { exitOf, spawnServer, type Launch, type ProcessEnd } from './spawn-server';

const GRACE_MS = 700;
const PROMPT_PAUSE_MS = 250;
const UNENDED_PAUSE_MS = 1000;
const MAX_UNENDED_BYTES = 10 * 1024 * 1024;

export interface ProcessListener {
  /** `isCutOff` is true if the stream ended before the line did. */
  onLine(stream: 'stdout' | 'stderr', line: Buffer, isCutOff: boolean): void;
  /** Called when stdout pauses in the middle of a line. */
  onUnendedLine(line: Buffer): void;
  onOverlongLine(): void;
}

/** A server's process, as lines in and out. */
export class ServerProcess {
  /** Settles once the whole process tree has exited and its last line has been emitted. */
  readonly ended: Promise<ProcessEnd>;
  private readonly exited: Promise<ProcessEnd>;
  private readonly child: ChildProcess;
  private readonly tree: ProcessTree | undefined;
  private running = true;

  constructor(launch: Launch, listener: ProcessListener) {
    const child = (this.child = spawnServer(launch));
    this.tree = treeOf(child);
    // A write to a server that has died fails; its exit is what gets reported.
    child.stdin?.on('error', () => undefined);
    const drained = Promise.all(
      (['stdout', 'stderr'] as const).map((name) => readLines(child[name], name, listener)),
    );
    this.exited = exitOf(child);
    this.ended = this.exited.then(async (end) => {
      this.running = false;
      await this.tree?.sweep();
      // A descendant that escaped the kill may hold the pipes open forever.
      await within(GRACE_MS, drained);
      child.stdout?.destroy();
      child.stderr?.destroy();
      await drained;
      return end;
    });
  }

  writeLine(line: string | Buffer): void {
    this.child.stdin?.write(typeof line === 'string' ? `${line}\n` : withLineFeed(line));
  }

  /** Stops the server in the specification's order: close stdin, SIGTERM, then SIGKILL. */
  async stop({ readsInput }: { readsInput: boolean }, graceMs = GRACE_MS): Promise<ProcessEnd> {
    if (this.running) await this.tree?.survey();
    this.child.stdin?.end();
    if (!(await within(readsInput ? graceMs : 0, this.exited))) {
      await this.tree?.signal('SIGTERM');
      if (!(await within(GRACE_MS, this.exited))) await this.tree?.signal('SIGKILL');
    } else {
      return { ...(await this.ended), exitedByItself: true };
    }
    return this.ended;
  }
}

function readLines(
  stream: Readable | null,
  name: 'stdout' | 'stderr',
  listener: ProcessListener,
): Promise<void> {
  if (!stream) return Promise.resolve();
  let hasEnded = false;
  const lines = new LineSplitter(MAX_FRAME_BYTES, (line) => {
    listener.onLine(name, line, hasEnded);
  });
  const read = (chunk?: Buffer): void => {
    try {
      if (chunk) lines.push(chunk);
      else lines.flush();
    } catch (error) {
      // Escaping can make a line that is within the limit too long for a string.
      if (!(error instanceof FrameTooLargeError || error instanceof RangeError)) throw error;
      listener.onOverlongLine();
      stream.destroy();
    }
  };
  const peek = (): void => {
    const line = lines.peek(MAX_UNENDED_BYTES);
    if (line) listener.onUnendedLine(line);
  };
  // A question such as "Ok to proceed? (y)" has no line end, and is often why a start hangs.
  if (name === 'stderr') onPause(stream, PROMPT_PAUSE_MS, read);
  else onPause(stream, UNENDED_PAUSE_MS, peek);
  stream.on('data', read);
  return new Promise((resolve) => {
    stream.on('error', () => undefined);
    stream.on('close', () => {
      hasEnded = true;
      read();
      resolve();
    });
  });
}

/** Calls `act` each time the stream has been idle for `ms`. */
function onPause(stream: Readable, ms: number, act: () => void): void {
  let pending: NodeJS.Immediate | undefined;
  // If our event loop was blocked, data may be waiting. It is read before an immediate runs.
  const timer = setTimeout(() => {
    pending = setImmediate(act);
  }, ms);
  stream.on('data', () => {
    clearImmediate(pending);
    timer.refresh();
  });
  stream.on('close', () => {
    clearImmediate(pending);
    clearTimeout(timer);
  });
}

function within(ms: number, work: Promise<unknown>): Promise<boolean> {
  return Promise.race([work.then(() => true), delay(ms, false, { ref: false })]);
}
