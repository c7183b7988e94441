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
