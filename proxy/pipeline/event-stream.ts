import type { Readable } from 'node:stream';
import { maskUrl } from '@/lib/masking/redact';
import type { HttpExchange } from '@/proxy/http/exchange';
import { sseReader } from '@/proxy/io/sse-reader';
import type { Recorder } from './recorder';

interface Carrier {
  /** The `seq` of the request that opened the stream. */
  http: number;
  exchange: HttpExchange;
}

/**
 * Records a stream of server-sent events, and returns the stream that the SDK is to read: the same
 * events, with stand-ins for their messages. Recording goes on whether or not the SDK keeps up.
 */
export function recordEventStream(
  body: Readable,
  carrier: Carrier,
  recorder: Recorder,
  onEnd: (error?: unknown) => void,
): ReadableStream<Uint8Array> {
  let cancelled = false;
  async function relay(stream: ReadableStreamDefaultController<Uint8Array>): Promise<void> {
    try {
      for await (const chunk of recordEvents(body, carrier, recorder)) stream.enqueue(chunk);
      onEnd();
      stream.close();
    } catch (error) {
      if (!cancelled) onEnd(error);
      stream.error(error);
    }
  }
  return new ReadableStream({
    start: (stream) => void relay(stream),
    cancel() {
      cancelled = true;
      body.destroy();
    },
  });
}

async function* recordEvents(
  body: AsyncIterable<Buffer>,
  { http, exchange }: Carrier,
  recorder: Recorder,
): AsyncGenerator<Buffer> {
  let forSdk = '';
  const read = sseReader(
    ({ event, id, text }) => {
      const carrier = { http, sse: { event, id } };
      const standIns =
        (event ?? 'message') === 'message' ? recorder.received(text, carrier) : undefined;
      if (!standIns) {
        const recorded = event === 'endpoint' ? { raw: maskUrl(text.raw) } : text;
        if (event === 'endpoint') exchange.endpoint = recorded.raw.trim();
        recorder.record({ from: 'server', kind: 'http-body', ...carrier, ...recorded });
      }
      for (const message of standIns ?? []) forSdk += `data: ${JSON.stringify(message)}\n\n`;
      if (event === 'endpoint') forSdk += `event: endpoint\ndata: ${text.raw.trim()}\n\n`;
      if (id) forSdk += `id: ${id}\ndata:\n\n`;
    },
    (ms) => (forSdk += `retry: ${ms}\n\n`),
  );

  let heardAt = performance.now();
  try {
    for await (const chunk of body) {
      heardAt = performance.now();
      read(chunk);
      if (forSdk !== '') yield Buffer.from(forSdk);
      forSdk = '';
    }
  } finally {
    exchange.quietMs = performance.now() - heardAt;
  }
}
