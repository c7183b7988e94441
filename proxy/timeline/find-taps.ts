import { createReadStream } from 'node:fs';
import { text } from 'node:stream/consumers';
import { UNRECORDED_LIFE_MS } from '@/lib/timeline/server-record';
import type { PhaseOf } from '@/lib/trace/events';
import { readTraceLine } from '@/lib/trace/format';
import { statsOf } from '@/proxy/io/file-stats';
import { tapPaths } from '@/proxy/store/trace-listing';
import { isBeingWritten } from '@/proxy/store/trace-writers';

/** A tap's first event is within this many bytes of its file's start. */
const OPENING_BYTES = 16 * 1024;

export interface FoundTap {
  path: string;
  start: PhaseOf<'start'>;
}

export interface Period {
  from: number;
  until: number;
}

/** Finds the taps of the state folder by when they ran, without reading more than their starts. */
export class TapFinder {
  private readonly starts = new Map<string, PhaseOf<'start'>>();

  constructor(private readonly home: string) {}

  /** Oldest first. */
  async during({ from, until }: Period): Promise<FoundTap[]> {
    const found: FoundTap[] = [];
    for (const path of await tapPaths(this.home)) {
      const changed = statsOf(path)?.mtimeMs ?? 0;
      if (changed + UNRECORDED_LIFE_MS < from && !isBeingWritten(path)) continue;
      const start = this.starts.get(path) ?? (await startOf(path));
      if (start) this.starts.set(path, start);
      if (start && start.time <= until) found.push({ path, start });
    }
    return found;
  }
}

/** Undefined for a file that is gone or damaged, or whose tap has had no client yet. */
async function startOf(path: string): Promise<PhaseOf<'start'> | undefined> {
  const opening = await text(createReadStream(path, { end: OPENING_BYTES - 1 })).catch(() => '');
  const [, first = ''] = opening.split('\n', 2);
  const line = readTraceLine(first);
  if (!('event' in line)) return undefined;
  const { event } = line;
  return event.kind === 'lifecycle' && event.phase === 'start' ? event : undefined;
}
