const BLANK_LINE = /\r\n\r\n|\n\r?\n|\r\r/g;
const ONLY_COMMENTS = /^(?::.*\r?\n)+$/;

/** Cuts an event stream into the exact bytes of each event, so that any one can be held or replaced. */
export class EventBlocks {
  private parts: Buffer[] = [];
  /** The last characters of `parts`, in which a blank line may have begun. */
  private tail = '';
  /** The length of the unfinished event. */
  pendingBytes = 0;

  /** Returns the events that the chunk completes. A comment that keeps a stream alive counts as one. */
  push(chunk: Buffer): Buffer[] {
    const text = this.tail + chunk.toString('latin1');
    const blocks: Buffer[] = [];
    const offset = this.tail.length;
    let start = 0;
    for (const { index, 0: blank } of text.matchAll(BLANK_LINE)) {
      const end = index + blank.length - offset;
      this.parts.push(chunk.subarray(start, end));
      blocks.push(this.takeRest());
      start = end;
    }
    const rest = text.slice(start === 0 ? 0 : start + offset);
    const isComment = this.pendingBytes === 0 && ONLY_COMMENTS.test(rest);
    this.parts.push(chunk.subarray(start));
    this.pendingBytes += chunk.length - start;
    this.tail = rest.slice(-3);
    return isComment ? [...blocks, this.takeRest()] : blocks;
  }

  takeRest(): Buffer {
    const block = Buffer.concat(this.parts);
    [this.parts, this.tail, this.pendingBytes] = [[], '', 0];
    return block;
  }
}
