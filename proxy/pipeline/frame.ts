import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import { messagesIn } from '@/lib/protocol/message';
import type { WireText } from '@/lib/trace/events';

/** The text of a JSON-RPC message or batch. It is parsed at most once, and only on demand. */
export class Frame {
  private parsed: JsonObject[] | undefined;

  constructor(readonly text: WireText) {}

  /** Empty if the text is not JSON-RPC. */
  get messages(): JsonObject[] {
    return (this.parsed ??= messagesIn(this.text.raw));
  }
}

/** A message that we write ourselves. */
export function frameOf(message: JsonObject): Frame {
  return new Frame({ raw: stringifyJson({ jsonrpc: '2.0', ...message }) });
}
