import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { statsOf } from '@/proxy/io/file-stats';
import { AUTOMATIC_NAME, automaticTraceNames } from './automatic-traces';

/**
 * The id under which a trace file is opened, so that a page's address means the same after a restart
 * of the inspector. A stored trace keeps the id of the connection that recorded it. Any other file
 * keeps its id until it is changed.
 */
export function idOfTrace(path: string): string {
  const hash = createHash('sha256').update(`${path} ${statsOf(path)?.mtimeMs ?? 0}`);
  return idInName(basename(path)) ?? hash.digest('hex').slice(0, 8);
}

/** The file name of the stored trace that has this id. */
export async function traceNameWithId(home: string, id: string): Promise<string | undefined> {
  return (await automaticTraceNames(home)).findLast((name) => idInName(name) === id);
}

function idInName(name: string): string | undefined {
  return AUTOMATIC_NAME.exec(name)?.[1]?.match(/[\da-f]{8}$/)?.[0];
}
