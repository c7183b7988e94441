import { InputError } from '@/lib/errors';
import { LISTS, type ListKind } from '@/lib/protocol/lists';
import { recordedLists, type Lists } from '@/lib/trace/recorded-lists';
import { openTrace } from './open-trace';
import { tell } from './terminal';

/** The lists that a trace file holds. Those of `kinds` that it lacks are named on stderr. */
export function listsOfTrace(path: string, kinds: readonly ListKind[]): Lists {
  const trace = openTrace(path, 'read');
  try {
    const lists = recordedLists(trace.history.rows, (position) => trace.event(position));
    const missing = kinds.filter((kind) => !lists[kind]).map((kind) => LISTS[kind].method);
    const lack = `${path} holds no whole answer to ${missing.join(', ')}.`;
    if (missing.length === kinds.length)
      throw new InputError(`${lack} Record one with: mcp-inspect list TARGET --trace FILE`);
    if (missing.length > 0) tell(`${lack} That is left out.`);
    return lists;
  } finally {
    trace.close();
  }
}
