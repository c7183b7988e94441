import { once } from 'node:events';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { msg } from '@/lib/i18n/text';
import { headerListOf } from '@/proxy/http/exchange';
import { replyText } from '@/proxy/http/loopback-service';
import { KeyMask } from '@/proxy/pipeline/key-mask';
import { Pipeline } from '@/proxy/pipeline/pipeline';
import { ModelTapRecording } from './model-tap-recording';
import type { TapLog } from './tap-log';
import { hostLeft, tapOriginOf, type Upstream } from './upstream';

/** Codex falls back to HTTP at once on this status, and retries on any other. */
const UPGRADE_REFUSED = 426;
const NO_WEBSOCKET = msg`The host asked for a WebSocket, which the tap does not carry. If it does not go on over HTTP, turn WebSockets off in the host's settings.`;

/** A reverse proxy to a model's API. It passes each piece on before it records that piece. */
export class ModelTap {
  private readonly pipeline: Pipeline;
  private readonly exchanges = new Set<Promise<void>>();

  constructor(
    readonly upstream: Upstream,
    private readonly log: TapLog,
  ) {
    const url = new KeyMask(upstream.url, []).url(upstream.url);
    this.pipeline = new Pipeline(log);
    this.pipeline.lifecycle({ phase: 'start', target: url, url, tap: true, modelApi: true });
  }

  async handle(request: IncomingMessage, bytes: Buffer, response: ServerResponse): Promise<void> {
    const exchange = this.exchange(request, bytes, response);
    this.exchanges.add(exchange);
    await exchange.finally(() => this.exchanges.delete(exchange));
  }

  /** The base URL's query, such as `?key=`, goes with each request, since a host appends paths to its base URL. */
  urlFor(request: IncomingMessage): URL {
    const { upstream } = this;
    const url = upstream.urlFor(request);
    for (const [name, value] of upstream.url.searchParams) url.searchParams.set(name, value);
    return url;
  }

  async close(): Promise<void> {
    await this.upstream.dispatchers.destroy();
    await Promise.allSettled(this.exchanges);
    this.pipeline.lifecycle({ phase: 'end' });
  }

  private async exchange(
    request: IncomingMessage,
    bytes: Buffer,
    response: ServerResponse,
  ): Promise<void> {
    const { upstream, pipeline, log } = this;
    const signal = hostLeft(response);
    const outgoing = { ...upstream.forwarded(request, this.urlFor(request)), signal };
    const recording = new ModelTapRecording(pipeline, log, outgoing, bytes);
    if (request.headers.upgrade?.toLowerCase() === 'websocket') {
      replyText(response, UPGRADE_REFUSED, NO_WEBSOCKET);
      log.warnOnce(NO_WEBSOCKET);
      await recording.end(new Error(NO_WEBSOCKET));
      return;
    }
    try {
      const sent = { ...outgoing, body: bytes.length > 0 ? bytes : undefined };
      const { statusCode, headers, body } = await upstream.dispatchers.request(sent);
      const received = headerListOf(headers);
      const passed = upstream.responseHeaders(received, tapOriginOf(request));
      response.writeHead(statusCode, passed.flat()).flushHeaders();
      await recording.head(statusCode, received);
      for await (const chunk of body as AsyncIterable<Buffer>) {
        // Node would hold the chunk until the next tick, which comes after the recording.
        response.cork();
        response.write(chunk);
        response.uncork();
        recording.chunk(chunk);
        if (response.writableNeedDrain) await once(response, 'drain', { signal });
      }
      response.end();
    } catch (error) {
      const ended = recording.end(error);
      upstream.replyUnreachable(response, error);
      return ended;
    }
    await recording.end();
  }
}
