import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { quoted } from '@/lib/text/plain';
import type { AskedCall } from '../model-record';
import type { SentCall } from '../server-record';
import type { ToolMatch } from '../tools';
import type { PlacedChange } from './change';
import { argumentNames, argumentNamesIn } from './definitions';
import { resultChanges } from './results';

/** A tap records a result after passing it on, so a busy machine may record it this much too late. */
const RECORDING_DELAY_MS = 1000;

/** What the host changed in one call: in its arguments, and in its result. */
export function callChanges(
  asked: AskedCall,
  sent: SentCall,
  match: ToolMatch | undefined,
): PlacedChange[] {
  const { given, turn } = asked;
  const declared = argumentNamesIn(match?.listed.schema);
  const offered = argumentNames(match?.offered.schema);
  // An argument that the model made up is not the host's doing.
  const added = Object.keys(sent.arguments).filter(
    (name) =>
      match &&
      !declared.includes(name) &&
      (offered.includes(name) || !Object.hasOwn(asked.arguments, name)),
  );
  const result = given && resultPassedOn(asked, sent);
  return [
    ...added.map((name) => ({
      rule: HOST_CHANGES.argumentAdded,
      row: turn.row,
      detail: msg`The host sent ${quoted(sent.name)} the argument ${quoted(name)}, which the server did not declare.`,
    })),
    ...(result
      ? resultChanges(sent.name, result, given).map((change) => ({ ...change, row: given.row }))
      : []),
  ];
}

/** Undefined if the tap changed the call, or if the host answered its model before the result came. */
function resultPassedOn({ until = Infinity }: AskedCall, sent: SentCall): Json | undefined {
  const { server, record } = sent;
  const { time, duration = 0 } = server.trace.history.rows.get(record.last);
  const isLate = time + duration > until + RECORDING_DELAY_MS;
  return isLate || server.isAltered(record.id) ? undefined : server.outcomeOf(sent)?.result;
}
