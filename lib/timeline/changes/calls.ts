import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { quoted } from '@/lib/text/plain';
import type { AskedCall } from '../model-record';
import type { SentCall } from '../server-record';
import type { ToolMatch } from '../tools';
import type { PlacedChange } from './change';
import { argumentNames, argumentNamesIn } from './definitions';
import { resultChanges } from './results';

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
  const result =
    given && !sent.server.isAltered(sent.record.id) && sent.server.outcomeOf(sent)?.result;
  return [
    ...added.map((name) => ({
      rule: HOST_CHANGES.argumentAdded,
      row: turn.row,
      detail: `The host sent ${quoted(sent.name)} the argument ${quoted(name)}, which the server did not declare.`,
    })),
    ...(result
      ? resultChanges(sent.name, result, given).map((change) => ({ ...change, row: given.row }))
      : []),
  ];
}
