import type { RelatedTrace } from '@/lib/timeline/state';
import { statsOf } from '@/proxy/io/file-stats';
import type { Trace } from '@/proxy/store/trace';
import { isBeingWritten } from '@/proxy/store/trace-writers';
import { TapFinder } from './find-taps';

/** The model taps that recorded something while a server's tap ran. */
export async function modelTapsDuring(server: Trace, home: string): Promise<RelatedTrace[]> {
  const { rows } = server.history;
  if (rows.length === 0) return [];
  const from = rows.field(0, 'time');
  const until = isBeingWritten(server.path) ? Infinity : rows.field(rows.length - 1, 'time');
  return (await new TapFinder(home).during({ from, until }))
    .filter(({ path, start }) => start.modelApi && (statsOf(path)?.mtimeMs ?? 0) >= from)
    .map(({ path, start }) => ({ path, name: start.target, isUsed: true }));
}
