import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { kindOf } from '@/lib/protocol/message';
import type { HeaderList } from '@/lib/protocol/transport';
import type { AbandonReason } from '@/lib/trace/events';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { HttpRecorder, type HttpRequest, type ResponsePart } from '@/proxy/pipeline/http-recorder';
import type { Pipeline } from '@/proxy/pipeline/pipeline';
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
  }

  /** Passes the server's response to the host. `headers` are the ones to pass, and `rewrite` edits a stream. */
  async relay(
    body: AsyncIterable<Buffer>,
    headers: HeaderList,
    rewrite: (chunk: Buffer) => Buffer,
    onEndpoint?: (address: string) => void,
  ): Promise<void> {
    const { pipeline, recorder, response, signal } = this;
    const { exchange } = recorder;
    const passed = headers.filter(([name]) => pipeline.isPlain || name !== 'content-length');
    response.writeHead(exchange.status ?? 0, passed.flat());
    if (recorder.isStream) response.flushHeaders();

    const held = new Set<Promise<void>>();
    const take = (part: ResponsePart): void => {
      if (part.sse?.event === 'endpoint') onEndpoint?.(part.raw.trim());
      if (part.recorded?.frame.messages.some(({ method }) => typeof method !== 'string'))
        this.unanswered = undefined;
      if (pipeline.isPlain) return;
      const writing = this.textToPass(part).then((text) => {
        response.write(rewrite(Buffer.from(text)));
        held.delete(writing);
      });
      held.add(writing);
    };
    recorder.onEvent = take;
    let isRecording = true;
    for await (const chunk of body) {
      if (pipeline.isPlain) response.write(rewrite(chunk));
      isRecording &&= this.record(chunk);
      if (response.writableNeedDrain) await once(response, 'drain', { signal });
    }
    if (pipeline.isPlain) response.end();
    const whole = recorder.end();
    if (whole) take(whole);
    if ((exchange.status ?? 0) >= 400) this.abandon('failed');
    await Promise.all(held);
    response.end();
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

  /** Returns false if the response has grown too large to record. */
  private record(chunk: Buffer): boolean {
    try {
      this.recorder.chunk(chunk);
      return true;
    } catch (error) {
      // Steps get only what was recorded, so with steps the rest cannot be passed on.
      if (!this.pipeline.isPlain) throw error;
      this.onOverlong();
      return false;
    }
  }

  /** The text to write for a part of the response, once the pipeline's steps have let it pass. */
  private async textToPass({ raw, recorded, sse }: ResponsePart): Promise<string> {
    const text = recorded ? (await this.pipeline.afterSteps(recorded)).frame.text.raw : raw;
    return sse ? serverSentEvent(text, sse) : text;
  }

  private abandon(reason: AbandonReason): void {
    const { unanswered: request, recorder } = this;
    if (request === undefined) return;
    const diagnosis = reason === 'failed' ? diagnoseHttp(recorder.exchange) : undefined;
    this.pipeline.lifecycle({ phase: 'abandoned', request, reason, diagnosis });
    this.unanswered = undefined;
  }
}

function serverSentEvent(text: string, { event, id }: NonNullable<ResponsePart['sse']>): string {
  const fields = [
    ...(event === undefined ? [] : [`event: ${event}`]),
    ...(id === undefined ? [] : [`id: ${id}`]),
    ...text.split('\n').map((line) => `data: ${line}`),
  ];
  return `${fields.join('\n')}\n\n`;
}
