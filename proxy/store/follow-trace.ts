import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import type { Trace } from './trace';
import { isBeingWritten } from './trace-writers';

const POLL_MS = 100;
/** A large file is read this much at a time, so that other work goes on meanwhile. */
export const SLICE_BYTES = 32 * 1024;

/** Reads a trace as it grows, until aborted. Calls `onCaughtUp` whenever it reaches the end. */
export async function followTrace(
  trace: Trace,
  signal: AbortSignal,
  onCaughtUp: (isLive: boolean) => void | Promise<void>,
): Promise<void> {
  let hasMore = false;
  while (!signal.aborted) {
    // Whether the writer is still there matters only at the end of the file, and is slow to ask.
    const wasBehind: boolean = hasMore;
    const isGrowing = wasBehind || isBeingWritten(trace.path);
    hasMore = trace.read({ isGrowing, maxBytes: SLICE_BYTES });
    if (hasMore || wasBehind) {
      await nextTurn();
    } else {
      await onCaughtUp(isGrowing);
      await delay(POLL_MS);
    }
  }
}
