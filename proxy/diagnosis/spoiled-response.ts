import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { fixForUnreadable, LOG_TO_STDERR } from '@/lib/problems/advice';
import { idOf, kindOf } from '@/lib/protocol/message';
import { readSpoiledLine } from '@/lib/protocol/spoiled-line';
import { excerpt, quoted } from '@/lib/text/plain';

const EVIDENCE_LENGTH = 300;

export const UNENDED_RESPONSE: Diagnosis = {
  cause: 'The response does not end with a line feed, so a host would wait for the rest of it.',
  evidence: [],
  fix: 'Write a line feed after each message, and flush.',
};

/** Finds a corrupted response in a stdout line that is not a valid frame. */
export function findSpoiledResponse(
  line: string,
): { id: string; diagnosis: Diagnosis } | undefined {
  const spoiled = readSpoiledLine(line);
  if (spoiled?.fault === 'glued' && kindOf(spoiled.message) === 'response') {
    const diagnosis = {
      cause: 'Stray output on stdout corrupted the response: both are on one line.',
      evidence: [`Before the response: ${quoted(spoiled.before, EVIDENCE_LENGTH)}`],
      fix: LOG_TO_STDERR,
    };
    return { id: idOf(spoiled.message), diagnosis };
  }
  if (spoiled?.fault !== 'unreadable' || spoiled.id === undefined) return undefined;
  const diagnosis = {
    cause: 'The response cannot be read as JSON.',
    evidence: [messageOf(spoiled.error), line].map((text) => excerpt(text, EVIDENCE_LENGTH)),
    fix: fixForUnreadable(spoiled.error),
  };
  return { id: spoiled.id, diagnosis };
}
