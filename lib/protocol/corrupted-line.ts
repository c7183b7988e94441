import { syntaxErrorIn } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import { messagesIn } from './message';

const MESSAGE_START = /\{\s*"(?:jsonrpc|result|error|id|method)"\s*:/;
const ID_AT_EITHER_END = /^\s*\{\s*(?:"jsonrpc":\s*"2.0",\s*)?"id":\s*(\d+)|"id":\s*(\d+)\s*\}\s*$/;

export type CorruptedLine =
  | { fault: 'glued'; before: string; message: JsonObject }
  | { fault: 'unreadable'; id: string | undefined; error: unknown };

/** Finds a corrupted message in a line that could not be read as a frame. */
export function readCorruptedLine(line: string): CorruptedLine | undefined {
  const start = line.search(MESSAGE_START);
  if (start < 0) return undefined;
  const [message] = messagesIn(line.slice(start));
  if (message) return { fault: 'glued', before: line.slice(0, start), message };
  const error = start === 0 && syntaxErrorIn(line);
  if (!error) return undefined;
  const [, idAtStart, idAtEnd] = ID_AT_EITHER_END.exec(line) ?? [];
  return { fault: 'unreadable', id: idAtStart ?? idAtEnd, error };
}
