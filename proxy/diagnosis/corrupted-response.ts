import { asOwnEvidence, type Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { fixForUnreadable, LOG_TO_STDERR } from '@/lib/problems/advice';
import { idOf, kindOf } from '@/lib/protocol/message';
import { readCorruptedLine } from '@/lib/protocol/corrupted-line';
import { excerpt, quoted } from '@/lib/text/plain';

const EVIDENCE_LENGTH = 300;

export const UNENDED_RESPONSE: Diagnosis = {
  cause: msg`The response does not end with a line feed, so a host would wait for the rest of it.`,
  evidence: [],
  fix: msg`Write a line feed after each message, and flush.`,
};

/** Finds a corrupted response in a stdout line that is not a valid frame. */
export function findCorruptedResponse(
  line: string,
): { id: string; diagnosis: Diagnosis } | undefined {
  const corrupted = readCorruptedLine(line);
  if (corrupted?.fault === 'glued' && kindOf(corrupted.message) === 'response') {
    const diagnosis = {
      cause: msg`Stray output on stdout corrupted the response: both are on one line.`,
      ...asOwnEvidence(msg`Before the response: ${quoted(corrupted.before, EVIDENCE_LENGTH)}`),
      fix: LOG_TO_STDERR,
    };
    return { id: idOf(corrupted.message), diagnosis };
  }
  if (corrupted?.fault !== 'unreadable' || corrupted.id === undefined) return undefined;
  const diagnosis = {
    cause: msg`The response cannot be read as JSON.`,
    evidence: [messageOf(corrupted.error), line].map((text) => excerpt(text, EVIDENCE_LENGTH)),
    fix: fixForUnreadable(corrupted.error),
  };
  return { id: corrupted.id, diagnosis };
}
