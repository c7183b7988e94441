import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync } from 'node:fs';
import { devNull } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { messagesIn } from '@/lib/protocol/message';
import type { EventBody } from '@/lib/trace/events';
import { LineSplitter } from '@/proxy/io/line-splitter';
import { wireText } from '@/proxy/io/wire-text';
import type { OutputDecoder } from '@/proxy/process/output-decoder';
import { treeOf } from '@/proxy/process/process-tree';
import type { Launch, ProcessEnd } from '@/proxy/process/server-process';
import { spawnServer } from '@/proxy/process/spawn-server';

const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR2'] as const;
/** A descendant that got away may hold a pipe open for ever. After the exit, this long a silence ends it. */
const LAST_WORDS_MS = 700;

export interface TapListener {
  record(body: EventBody): void;
  onOverlongLine(): void;
}

/** Stands between our own standard streams and a server's. Resolves once it is gone, and all its bytes are passed on. */
export async function tapProcess(
  launch: Launch,
  stderrDecoder: OutputDecoder,
  listener: TapListener,
): Promise<ProcessEnd & { wasAskedToStop?: boolean }> {
  let child: ChildProcess;
  try {
    child = spawnServer(launch);
  } catch (error) {
    // Some faults are thrown at once, such as a line break in an argument for a .cmd file.
    return { error: error as Error };
  }
  const exited = once(child, 'exit').then(
    ([code, signal]): ProcessEnd => ({
      exitCode: (code as number | null) ?? undefined,
      signal: (signal as string | null) ?? undefined,
    }),
    (error: unknown): ProcessEnd => ({ error: error as Error }),
  );
  const { stdin, stdout, stderr } = child;
  const tree = treeOf(child);
  if (!tree || !stdin || !stdout || !stderr) return exited;
  const passedSignals = new Set<NodeJS.Signals>();
  // On Windows the child may be only a shell, and any signal is an end.
  const pass = (signal: NodeJS.Signals): void => {
    passedSignals.add(signal);
    void tree
      .survey()
      .then(async () =>
        process.platform === 'win32' ? tree.signal('SIGKILL') : child.kill(signal),
      );
  };
  process.stdin.on('end', () => void tree.survey().then(() => stdin.end()));
  stdout.on('end', () => process.stdout.write('', closeStdout));
  for (const signal of PASSED_SIGNALS) process.on(signal, pass);

  const input = new Relay(process.stdin, stdin, listener, (line) => ({
    from: 'client',
    kind: 'frame',
    ...wireText(line),
  }));
  const outputs = [
    new Relay(stdout, process.stdout, listener, (line) => {
      const text = wireText(line);
      const kind = messagesIn(text.raw).length > 0 ? 'frame' : 'stdout';
      return { from: 'server', kind, ...text };
    }),
    new Relay(stderr, process.stderr, listener, (line) => ({
      from: 'server',
      kind: 'stderr',
      ...stderrDecoder.decode(line),
    })),
  ];
  const end = await exited;
  const wasAskedToStop = process.stdin.readableEnded || passedSignals.size > 0;
  await tree.sweep();
  await Promise.all(outputs.map((output) => output.drained()));
  for (const relay of [input, ...outputs]) relay.recordRest();
  for (const signal of PASSED_SIGNALS) process.off(signal, pass);
  return { ...end, wasAskedToStop };
}

/** Node never closes its own, and the host would go on waiting for a server that has. */
function closeStdout(): void {
  if (process.platform === 'win32') return;
  closeSync(1);
  // The lowest free number is given out next, so no later file becomes stdout.
  openSync(devNull, 'w');
}

/** Passes bytes on first, and only then looks at them. */
class Relay {
  private readonly lines: LineSplitter;
  private readonly closed: Promise<true>;
  private chunks = 0;
  /** It is within a line that has passed the limit. */
  private isSkipping = false;

  constructor(
    from: Readable,
    private readonly to: Writable,
    private readonly listener: TapListener,
    eventFor: (line: Buffer) => EventBody,
  ) {
    this.lines = new LineSplitter(MAX_FRAME_BYTES, (line) => {
      listener.record(eventFor(line));
    });
    this.closed = new Promise((resolve) =>
      from.on('close', () => {
        resolve(true);
      }),
    );
    // The writer learns that its reader has gone, as it would with no tap.
    to.on('error', () => from.destroy());
    from.on('error', () => to.end());
    from.pipe(to, { end: false });
    from.on('data', (chunk: Buffer) => {
      this.look(chunk);
    });
    from.on('end', () => {
      this.recordRest();
    });
  }

  async drained(): Promise<void> {
    for (let seen = -1; seen !== this.chunks || this.to.writableNeedDrain;) {
      seen = this.chunks;
      if (await Promise.race([this.closed, delay(LAST_WORDS_MS, false)])) return;
    }
  }

  recordRest(): void {
    this.lines.flush();
  }

  private look(chunk: Buffer): void {
    this.chunks++;
    const start = this.isSkipping ? chunk.indexOf('\n') + 1 : 0;
    if (this.isSkipping && start === 0) return;
    this.isSkipping = false;
    try {
      this.lines.push(chunk.subarray(start));
    } catch {
      this.listener.onOverlongLine();
      this.isSkipping = true;
      this.look(chunk);
    }
  }
}
