import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredTrace } from '@/lib/bridge/state';
import { RecentMap } from '@/lib/recent-map';
import { AUTOMATIC_NAME, automaticTraceNames } from './automatic-traces';
import { tracesFolder } from './state-folder';
import { Trace } from './trace';
import { isBeingWritten } from './trace-writers';

const LISTED = { tap: 200, other: 50 };
/** A trace is named from its start, where the handshake is. */
const OPENING_BYTES = 64 * 1024;

type Names = Pick<StoredTrace, 'host' | 'server' | 'target' | 'isModelTap'>;

/** The newest traces of the state folder, each named by its host and its server. */
export class TraceListing {
  private readonly names = new RecentMap<string, Names>(2 * (LISTED.tap + LISTED.other));

  constructor(private readonly home: string) {}

  async list(): Promise<StoredTrace[]> {
    const newest = (await automaticTraceNames(this.home)).reverse();
    const chosen = [
      ...newest.filter(isTap).slice(0, LISTED.tap),
      ...newest.filter((name) => !isTap(name)).slice(0, LISTED.other),
    ];
    return chosen.flatMap((name) => {
      const path = join(tracesFolder(this.home), name);
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) return [];
      return {
        name,
        isTap: isTap(name),
        isLive: isBeingWritten(path),
        bytes: stats.size,
        changed: stats.mtimeMs,
        ...this.namesOf(path, stats.size),
      };
    });
  }

  private namesOf(path: string, bytes: number): Names {
    const key = `${path} ${Math.min(bytes, OPENING_BYTES)}`;
    const names = this.names.get(key) ?? readNames(path);
    this.names.set(key, names);
    return names;
  }
}

/** Oldest first. */
export async function tapPaths(home: string): Promise<string[]> {
  return (await automaticTraceNames(home))
    .filter(isTap)
    .map((name) => join(tracesFolder(home), name));
}

function isTap(name: string): boolean {
  return AUTOMATIC_NAME.exec(name)?.[1]?.startsWith('tap_') ?? false;
}

function readNames(path: string): Names {
  try {
    const trace = new Trace(path, 'read');
    const { model } = trace.history;
    trace.read({ isGrowing: true, maxBytes: OPENING_BYTES });
    trace.close();
    return {
      host: model.clientName,
      server: model.handshake?.serverName,
      target: model.start?.target,
      isModelTap: model.start?.modelApi,
    };
  } catch {
    // It is listed all the same, and says what is wrong when it is opened.
    return {};
  }
}
