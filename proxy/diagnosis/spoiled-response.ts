import type { Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { JsonDepthError, parseJson } from '@/lib/json/text';
import { idOf, kindOf, messagesIn } from '@/lib/protocol/message';
import { excerpt } from '@/lib/text/plain';

const EVIDENCE_LENGTH = 300;
const MESSAGE_START = /\{\s*"(?:jsonrpc|result|error|id)"\s*:/;
const ID_AT_EITHER_END = /^\s*\{\s*(?:"jsonrpc":\s*"2.0",\s*)?"id":\s*(\d+)|"id":\s*(\d+)\s*\}\s*$/;

/** Finds, in a line of stdout that is no frame, a response that the server meant to send. */
export function findSpoiledResponse(
  line: string,
): { id: string; diagnosis: Diagnosis } | undefined {
  const start = line.search(MESSAGE_START);
  if (start < 0) return undefined;

  const [glued] = messagesIn(line.slice(start));
  if (glued && kindOf(glued) === 'response') {
    const diagnosis = {
      cause: 'Stray output on stdout corrupted the response: both are on one line.',
      evidence: [
        `Before the response: ${JSON.stringify(line.slice(0, Math.min(start, EVIDENCE_LENGTH)))}`,
      ],
      fix: 'Only JSON-RPC may go to stdout. Log to stderr: console.error(…) in JavaScript, print(…, file=sys.stderr) in Python.',
    };
    return { id: idOf(glued), diagnosis };
  }

  const [, idAtStart, idAtEnd] = ID_AT_EITHER_END.exec(line) ?? [];
  const id = idAtStart ?? idAtEnd;
  if (start > 0 || id === undefined) return undefined;
  try {
    parseJson(line);
    return undefined;
  } catch (error) {
    const fix =
      error instanceof JsonDepthError
        ? 'Return flatter data.'
        : "Write each message with a JSON library, on one line. Python's json.dumps writes NaN and Infinity, which are not JSON.";
    const evidence = [excerpt(messageOf(error), EVIDENCE_LENGTH), excerpt(line, EVIDENCE_LENGTH)];
    return { id, diagnosis: { cause: 'The response cannot be read as JSON.', evidence, fix } };
  }
}
