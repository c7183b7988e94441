import type { Sender } from '@/lib/protocol/message';

const HEADER = /^Content-Length: *\d+\r?$/i;
/** A header, the empty line after it, or a body, which runs into the next header. */
const PART_OF_FRAME =
  /^(?:Content-(?:Length|Type):|\r?$|\{\s*"(?:jsonrpc|id|method|result|error)")/i;

/** Finds the lines on stdio that belong to `Content-Length` framing, as language servers use it. */
export class HeaderFraming {
  private readonly senders = new Set<Sender>();

  /**
   * Whether this line, which is no message, comes from a side that frames its messages so. Only a
   * header before the handshake counts. A later one is more likely a log of some HTTP request.
   */
  covers(from: Sender, line: string, hasHandshake: boolean): boolean {
    if (!hasHandshake && HEADER.test(line)) this.senders.add(from);
    return this.senders.has(from) && PART_OF_FRAME.test(line);
  }
}
