import type { Readable } from 'node:stream';
import type { HttpRecorder, ResponsePart } from '@/proxy/pipeline/http-recorder';
import type { RecordedFrame } from '@/proxy/pipeline/pipeline';

/** A transport resumes a stream that ends before it has carried a response. This tells it not to. */
const ANSWERED = 'data: {"jsonrpc":"2.0","id":0,"result":{}}\n\n';

interface Listener {
  /** Returns whether the frame answers a pending request. */
  receive(recorded: RecordedFrame): boolean;
  /** Not called if the stream's reader cancelled it. */
  onEnd(error?: unknown): void;
}

/**
 * Records a stream of server-sent events. Returns a stream for the SDK's transport, with only what
 * the transport needs to post and to resume. Recording goes on whether or not the SDK keeps up.
 */
export function recordEventStream(
  body: Readable,
  recorder: HttpRecorder,
  listener: Listener,
): ReadableStream<Uint8Array> {
  let isCancelled = false;
  let heardAt = performance.now();
  async function relay(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    const write = (text: string): void => {
      if (text !== '') stream.enqueue(Buffer.from(text));
    };
    recorder.onRetry = (ms) => {
      write(`retry: ${ms}\n\n`);
    };
    recorder.onEvent = (part) => {
      if (part.recorded && listener.receive(part.recorded)) write(ANSWERED);
      write(eventsForSdk(part));
    };
    try {
      for await (const chunk of body as AsyncIterable<Buffer>) {
        heardAt = performance.now();
        recorder.chunk(chunk);
      }
      end();
      stream.close();
    } catch (error) {
      end(error);
      stream.error(error);
    }
  }
  function end(error?: unknown): void {
    recorder.exchange.quietMs = performance.now() - heardAt;
    if (!isCancelled) listener.onEnd(error);
  }
  return new ReadableStream({
    start: (stream) => void relay(stream),
    cancel() {
      isCancelled = true;
      body.destroy();
    },
  });
}

function eventsForSdk({ raw, sse = {} }: ResponsePart): string {
  const endpoint = sse.event === 'endpoint' ? `event: endpoint\ndata: ${raw.trim()}\n\n` : '';
  return endpoint + (sse.id ? `id: ${sse.id}\ndata:\n\n` : '');
}
