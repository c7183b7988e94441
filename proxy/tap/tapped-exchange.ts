import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { kindOf } from '@/lib/protocol/message';
import type { HeaderList } from '@/lib/protocol/transport';
import type { AbandonReason } from '@/lib/trace/events';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { HttpRecorder, type HttpRequest, type ResponsePart } from '@/proxy/pipeline/http-recorder';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
import { ResponseRelay, serverSentEvent } from './response-relay';
import { hostLeft } from './upstream';

/** One request of a host's, from when it is recorded until its response has been passed back. */
export class TappedExchange {
  readonly recorder: HttpRecorder;
  /** Fires if the host closes the response before its end. */
  readonly signal: AbortSignal;
  /** The `seq` of the JSON-RPC request that the exchange carries, until that is answered. */
  private unanswered: number | undefined;

  constructor(
    private readonly pipeline: Pipeline,
    request: HttpRequest,
    private readonly response: ServerResponse,
    private readonly onOverlong: () => void,
  ) {
    this.recorder = new HttpRecorder(pipeline, request);
    const { sent } = this.recorder;
    if (sent?.frame.messages.some((message) => kindOf(message) === 'request'))
      this.unanswered = sent.seq;
    this.signal = hostLeft(response);
    if (sent) this.signal.addEventListener('abort', () => pipeline.emit('abandoned', sent.seq));
  }

  /** Passes the server's response to the host. `headers` are the ones to pass, and `rewrite` edits a stream. */
  async relay(
    body: AsyncIterable<Buffer>,
    headers: HeaderList,
    rewrite: (chunk: Buffer) => Buffer,
    onEndpoint?: (address: string) => void,
  ): Promise<void> {
    const { pipeline, recorder, response, signal, onOverlong } = this;
    const onPart = (part: ResponsePart): void => {
      if (part.sse?.event === 'endpoint') onEndpoint?.(part.raw.trim());
      if (part.recorded?.frame.messages.some(({ method }) => typeof method !== 'string'))
        this.unanswered = undefined;
    };
    const relay = new ResponseRelay({
      pipeline,
      recorder,
      response,
      signal,
      rewrite,
      onPart,
      onOverlong,
    });
    await relay.pass(body, headers);
    if ((recorder.exchange.status ?? 0) >= 400) this.abandon('failed');
    // The stream of an HTTP+SSE session carries no request of its own, so it ends as usual.
    if (relay.hasDropped && recorder.sent) await this.untilHostLeaves();
    else response.end();
  }

  /** A dropped request is like one that the network lost: the host waits until it gives up. */
  async leaveUnanswered(hasSseStream: boolean): Promise<void> {
    if (hasSseStream && !this.signal.aborted) this.response.writeHead(202).end();
    else await this.untilHostLeaves();
    if (this.signal.aborted) this.abandon('cancelled');
  }

  /** Answers in the server's place: in this response, or on the stream of an HTTP+SSE session. */
  answer(text: string, sseStream: TappedExchange | undefined): void {
    sseStream?.response.write(serverSentEvent(text, {}));
    if (sseStream) this.response.writeHead(202).end();
    else this.response.writeHead(200, { 'content-type': 'application/json' }).end(text);
  }

  fail(error: unknown): void {
    // Closing the stream is how a modern client cancels.
    if (!this.signal.aborted) this.recorder.fail(error);
    this.abandon(this.signal.aborted ? 'cancelled' : 'failed');
  }

  private async untilHostLeaves(): Promise<void> {
    if (!this.signal.aborted) await once(this.signal, 'abort');
  }

  private abandon(reason: AbandonReason): void {
    const { unanswered: request, recorder } = this;
    if (request === undefined) return;
    const diagnosis = reason === 'failed' ? diagnoseHttp(recorder.exchange) : undefined;
    this.pipeline.lifecycle({ phase: 'abandoned', request, reason, diagnosis });
    this.unanswered = undefined;
  }
}
