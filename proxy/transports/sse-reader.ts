import { createParser } from 'eventsource-parser';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import type { WireText } from '@/lib/trace/events';
import { FrameTooLargeError } from './line-splitter';
import { wireText } from './wire-text';

export interface ServerSentEvent {
  event: string | undefined;
  id: string | undefined;
  text: WireText;
}

/** A function that takes a stream's bytes as they come. It throws once an event passes the frame limit. */
export function sseReader(
  onEvent: (event: ServerSentEvent) => void,
  onRetry?: (ms: number) => void,
): (chunk: Buffer) => void {
  let bytesSinceEvent = 0;
  const parser = createParser({
    onRetry,
    onComment() {
      bytesSinceEvent = 0;
    },
    onEvent(fields) {
      bytesSinceEvent = 0;
      const [event, id] = [fields.event, fields.id].map(
        (field) => field && bytesOf(field).toString(),
      );
      onEvent({ event, id, text: wireText(bytesOf(fields.data)) });
    },
  });
  return (chunk) => {
    bytesSinceEvent += chunk.length;
    if (bytesSinceEvent > MAX_FRAME_BYTES) throw new FrameTooLargeError();
    // Latin-1 maps bytes to characters one to one, so bytes that are not UTF-8 reach the trace.
    parser.feed(chunk.toString('latin1'));
  };
}

function bytesOf(latin1: string): Buffer {
  return Buffer.from(latin1, 'latin1');
}
