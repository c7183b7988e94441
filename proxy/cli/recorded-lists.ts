import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { LISTS, type ListKind, type Lists } from '@/lib/protocol/lists';
import { traceToRead } from './open-trace';
import { tellLocalized } from './terminal';

/** Reads the lists recorded in a trace file, and warns of any of `wanted` that are missing. */
export function listsOfTrace(path: string, wanted: readonly ListKind[]): Lists {
  const trace = traceToRead(path);
  const {
    handshake,
    lists: { complete, asked },
  } = trace.history.model;
  const expectsSkills = wanted.length === 1 || handshake?.offers.skills === true;
  const kinds = wanted.filter((kind) => kind !== 'skills' || expectsSkills);
  const lists: Lists = Object.fromEntries(
    Array.from(complete, ([kind, { pages }]) => [kind, trace.mergedList(kind, pages)]),
  );
  trace.close();
  const missing = kinds.filter((kind) => !lists[kind]).map((kind) => LISTS[kind].method);
  const message = msg`${path} has no complete response to ${missing.join(', ')}.`;
  // Skipping a list whose request failed would make a broken baseline look complete.
  if (missing.length === kinds.length || kinds.some((kind) => !lists[kind] && asked.has(kind)))
    throw new InputError(
      `${message} ${msg`Record one with: mcp-inspect list TARGET --trace FILE`}`,
    );
  if (missing.length > 0) tellLocalized(`${message} ${msg`Missing lists are left out.`}`);
  return lists;
}
