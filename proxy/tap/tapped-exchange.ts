import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { kindOf } from '@/lib/protocol/message';
import type { HeaderList } from '@/lib/protocol/transport';
import type { AbandonReason } from '@/lib/trace/events';
import { diagnoseHttp } from '@/proxy/diagnosis/http';
import { HttpRecorder, type HttpRequest, type ResponsePart } from '@/proxy/pipeline/http-recorder';
import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import { EventBlocks } from './event-blocks';
import { hostLeft } from './upstream';

/** One request of a host's, from when it is recorded until its response has been passed back. */
export class TappedExchange {
  readonly recorder: HttpRecorder;
  /** Fires if the host closes the response before its end. */
  readonly signal: AbortSignal;
  /** The `seq` of the JSON-RPC request that the exchange carries, until that is answered. */
  private unanswered: number | undefined;
  private hasDropped = false;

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
    const { pipeline, recorder, response } = this;
    const status = recorder.exchange.status ?? 0;
    const take = (part: ResponsePart): void => {
      if (part.sse?.event === 'endpoint') onEndpoint?.(part.raw.trim());
      if (part.recorded?.frame.messages.some(({ method }) => typeof method !== 'string'))
        this.unanswered = undefined;
    };
    if (pipeline.isPlain) response.writeHead(status, headers.flat());
    else if (recorder.isStream) response.writeHead(status, withoutLength(headers).flat());
    if (recorder.isStream) response.flushHeaders();
    if (pipeline.isPlain) await this.passChunks(body, rewrite, take);
    else if (recorder.isStream) await this.passEvents(body, rewrite, take);
    else await this.passBody(body, headers, rewrite, take);
    if (status >= 400) this.abandon('failed');
    if (this.hasDropped) await this.untilHostLeaves();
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

  /** Without steps, each chunk is passed on before it is read. */
  private async passChunks(
    body: AsyncIterable<Buffer>,
    rewrite: (chunk: Buffer) => Buffer,
    take: (part: ResponsePart) => void,
  ): Promise<void> {
    const { recorder, response } = this;
    recorder.onEvent = take;
    let isRecording = true;
    for await (const chunk of body) {
      response.write(rewrite(chunk));
      isRecording &&= this.record(chunk);
      await this.drained();
    }
    response.end();
    const whole = recorder.end();
    if (whole) take(whole);
  }

  /** Passes each event through the steps. One that they leave alone keeps its exact bytes. */
  private async passEvents(
    body: AsyncIterable<Buffer>,
    rewrite: (chunk: Buffer) => Buffer,
    take: (part: ResponsePart) => void,
  ): Promise<void> {
    const { recorder, response } = this;
    const blocks = new EventBlocks();
    const held = new Set<Promise<void>>();
    const write = (bytes: Buffer): void => void response.write(rewrite(bytes));
    const parts: ResponsePart[] = [];
    recorder.onEvent = (part) => parts.push(part);
    let isRecording = true;
    const pass = (block: Buffer): void => {
      // After a final carriage return, the reader would wait to see whether a line feed follows.
      const ended = block.at(-1) === 0x0d ? Buffer.concat([block, Buffer.from('\n')]) : block;
      isRecording &&= this.record(ended);
      const [part] = parts;
      parts.splice(0).forEach(take);
      const passing = this.passPart(part, (text) => {
        write(text === undefined ? block : Buffer.from(serverSentEvent(text, part?.sse ?? {})));
      }).then(() => void held.delete(passing));
      held.add(passing);
    };
    try {
      for await (const chunk of body) {
        blocks.push(chunk).forEach(pass);
        if (blocks.pendingBytes > MAX_FRAME_BYTES) pass(blocks.takeRest());
        await this.drained();
      }
      write(blocks.takeRest());
    } finally {
      // What came before a stream broke is still the host's.
      await Promise.all(held);
    }
  }

  /** The head waits with the body, because a step may change the body's length. */
  private async passBody(
    body: AsyncIterable<Buffer>,
    headers: HeaderList,
    rewrite: (chunk: Buffer) => Buffer,
    take: (part: ResponsePart) => void,
  ): Promise<void> {
    const { recorder, response } = this;
    const chunks: Buffer[] = [];
    const write = (text?: string): void => {
      const passed = text === undefined ? headers : withoutLength(headers);
      if (!response.headersSent) response.writeHead(recorder.exchange.status ?? 0, passed.flat());
      for (const piece of text === undefined ? chunks.splice(0).map(rewrite) : [text])
        response.write(piece);
    };
    let isRecording = true;
    for await (const chunk of body) {
      chunks.push(chunk);
      isRecording &&= this.record(chunk);
      if (!isRecording) write();
      await this.drained();
    }
    const whole = recorder.end();
    if (whole) take(whole);
    await this.passPart(whole, write);
  }

  /** Calls `write` once the steps let the part pass, with its new text if they replaced it. */
  private passPart(part: ResponsePart | undefined, write: (text?: string) => void): Promise<void> {
    return new Promise((resolve) => {
      const recorded = part?.recorded;
      const deliver = (delivered?: RecordedFrame): void => {
        write(delivered === recorded ? undefined : delivered?.frame.text.raw);
        resolve();
      };
      if (!recorded) deliver();
      else
        this.pipeline.pass(recorded, deliver, () => {
          this.hasDropped = this.recorder.sent !== undefined;
          resolve();
        });
    });
  }

  private async drained(): Promise<void> {
    const { response, signal } = this;
    if (response.writableNeedDrain) await once(response, 'drain', { signal });
  }

  private async untilHostLeaves(): Promise<void> {
    if (!this.signal.aborted) await once(this.signal, 'abort');
  }

  /** Returns false if the response has grown too large to record. */
  private record(chunk: Buffer): boolean {
    try {
      this.recorder.chunk(chunk);
      return true;
    } catch {
      this.onOverlong();
      return false;
    }
  }

  private abandon(reason: AbandonReason): void {
    const { unanswered: request, recorder } = this;
    if (request === undefined) return;
    const diagnosis = reason === 'failed' ? diagnoseHttp(recorder.exchange) : undefined;
    this.pipeline.lifecycle({ phase: 'abandoned', request, reason, diagnosis });
    this.unanswered = undefined;
  }
}

function withoutLength(headers: HeaderList): HeaderList {
  return headers.filter(([name]) => name !== 'content-length');
}

function serverSentEvent(text: string, { event, id }: NonNullable<ResponsePart['sse']>): string {
  const fields = [
    ...(event === undefined ? [] : [`event: ${event}`]),
    ...(id === undefined ? [] : [`id: ${id}`]),
    ...text.split('\n').map((line) => `data: ${line}`),
  ];
  return `${fields.join('\n')}\n\n`;
}
