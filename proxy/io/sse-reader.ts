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

/** Returns a function to call with each chunk. It throws if an event exceeds the frame limit. */
export function sseReader(
  onEvent: (event: ServerSentEvent) => void,
  onRetry?: (ms: number) => void,
): (chunk: Buffer) => void {
  const parser = createParser({
    onRetry,
    maxBufferSize: MAX_FRAME_BYTES,
    onError({ type }) {
      if (type === 'max-buffer-size-exceeded') throw new FrameTooLargeError();
    },
    onEvent(fields) {
      const [event, id] = [fields.event, fields.id].map(
        (field) => field && bytesOf(field).toString(),
      );
      onEvent({ event, id, text: wireText(bytesOf(fields.data)) });
    },
  });
  return (chunk) => {
    // Latin-1 maps bytes to characters one to one, so bytes that are not UTF-8 reach the trace.
    parser.feed(chunk.toString('latin1'));
  };
}

function bytesOf(latin1: string): Buffer {
  return Buffer.from(latin1, 'latin1');
}
