import { stringifyJson } from '@/lib/json/text';
import type { Part, Reply, ToolOutput, ToolUse } from '@/lib/model/api';
import { withTaggedReasoning } from '@/lib/model/tags';
import { argumentsOf } from '@/lib/model/writing';
import type { HostMessage } from './request';

/** The unit by which requests are compared, since hosts join and split messages as they like. */
export type Piece =
  | { role: 'user' | 'system' | 'assistant'; part: Part }
  | { role: 'call'; call: ToolUse }
  | { role: 'result'; output: ToolOutput };

export function piecesOf(messages: readonly HostMessage[]): Piece[] {
  return messages.flatMap((message): Piece[] => {
    if (message.role === 'assistant') return piecesOfReply(message.reply);
    if (message.role === 'tool')
      return message.outputs.map((output) => ({ role: 'result', output }));
    return message.parts.map((part) => ({ role: message.role, part }));
  });
}

/** Reasoning is no piece, because many hosts do not send it back. */
export function piecesOfReply(reply: Reply): Piece[] {
  const text = withTaggedReasoning(reply).text.trim();
  const calls = reply.calls.map((call): Piece => ({ role: 'call', call }));
  return text ? [{ role: 'assistant', part: { type: 'text', text } }, ...calls] : calls;
}

/** A call has no parts. */
export function partsOfPiece(piece: Piece): Part[] {
  if (piece.role === 'call') return [];
  return piece.role === 'result' ? piece.output.parts : [piece.part];
}

export function isOfModel({ role }: Piece): boolean {
  return role === 'assistant' || role === 'call';
}

/** Equal for a piece that is sent again, also if the host has respelled it or given a call a new id. */
export function keyOf(piece: Piece): number {
  if (piece.role === 'result') return hashOf(piece.output.id, ...piece.output.parts.map(contentOf));
  if (piece.role === 'call')
    return hashOf(piece.call.name, stringifyJson(argumentsOf(piece.call) ?? {}));
  const content = contentOf(piece.part);
  return hashOf(piece.role, piece.role === 'assistant' ? content.replace(/\s+/g, '') : content);
}

function contentOf(part: Part): string {
  return part.type === 'text' ? part.text : part.data;
}

/** Two rounds of FNV-1a with different primes, as one number of 53 bits. */
export function hashOf(...texts: string[]): number {
  let [low, high] = [0x811c9dc5 | 0, 0x2545f491];
  for (const text of texts)
    for (let index = -1; index < text.length; index++) {
      const code = index < 0 ? text.length : text.charCodeAt(index);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(high ^ code, 0x5bd1e995);
    }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
