import { LENGTH_HEADER, type Sender } from '@/lib/protocol/message';

/** A header, the empty line after it, or a body with the next header on the same line. */
const PART_OF_FRAME =
  /^(?:Content-(?:Length|Type):|\r?$|\{\s*"(?:jsonrpc|id|method|result|error)")/i;

/** Finds the lines on stdio that belong to `Content-Length` framing, as language servers use it. */
export class HeaderFraming {
  private readonly senders = new Set<Sender>();

  /**
   * Whether a line that is not a valid message is part of this framing. Only a header before the
   * handshake turns it on for a sender: a later header is more likely a log of an HTTP request.
   */
  covers(from: Sender, line: string, hasHandshake: boolean): boolean {
    if (!hasHandshake && LENGTH_HEADER.test(line)) this.senders.add(from);
    return this.senders.has(from) && PART_OF_FRAME.test(line);
  }
}
