import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import type { HeaderList } from '@/lib/protocol/transport';
import { withLineFeed } from '@/proxy/io/wire-text';
import type { HttpRecorder, ResponsePart } from '@/proxy/pipeline/http-recorder';
import type { Pipeline, RecordedFrame } from '@/proxy/pipeline/pipeline';
import { EventBlocks } from './event-blocks';

interface RelaySetting {
  pipeline: Pipeline;
  recorder: HttpRecorder;
  response: ServerResponse;
  /** Fires if the host closes the response before its end. */
  signal: AbortSignal;
  /** Edits the bytes for the host, after they are recorded. */
  rewrite: (chunk: Buffer) => Buffer;
  /** Called with each event of a stream, or with a whole body. */
  onPart: (part: ResponsePart) => void;
  onOverlong: () => void;
}

/** Records a server's HTTP response, and passes it through the pipeline's steps to the host. */
export class ResponseRelay {
  /** Whether a step dropped a frame of this response. */
  hasDropped = false;

  constructor(private readonly setting: RelaySetting) {}

  async pass(body: AsyncIterable<Buffer>, headers: HeaderList): Promise<void> {
    const { pipeline, recorder, response } = this.setting;
    if (!pipeline.isPlain && !recorder.isStream) return this.passBody(body, headers);
    const passed = pipeline.isPlain ? headers : withoutLength(headers);
    response.writeHead(recorder.exchange.status ?? 0, passed.flat());
    if (recorder.isStream) response.flushHeaders();
    return pipeline.isPlain ? this.passChunks(body) : this.passEvents(body);
  }

  /** Without steps, each chunk is passed on before it is read. */
  private async passChunks(body: AsyncIterable<Buffer>): Promise<void> {
    const { recorder, response, rewrite, onPart } = this.setting;
    recorder.onEvent = onPart;
    let isRecording = true;
    for await (const chunk of body) {
      response.write(rewrite(chunk));
      isRecording &&= this.record(chunk);
      await this.drained();
    }
    response.end();
    const whole = recorder.end();
    if (whole) onPart(whole);
  }

  /** Passes each event through the steps. An event that they leave alone keeps its exact bytes. */
  private async passEvents(body: AsyncIterable<Buffer>): Promise<void> {
    const { recorder, response, rewrite, onPart } = this.setting;
    const blocks = new EventBlocks();
    const held = new Set<Promise<void>>();
    const write = (bytes: Buffer): void => void response.write(rewrite(bytes));
    const parts: ResponsePart[] = [];
    recorder.onEvent = (part) => parts.push(part);
    let isRecording = true;
    const pass = (block: Buffer): void => {
      // After a final carriage return, the reader would wait to see whether a line feed follows.
      const ended = block.at(-1) === 0x0d ? withLineFeed(block) : block;
      isRecording &&= this.record(ended);
      const [part] = parts;
      parts.splice(0).forEach(onPart);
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
      // If the stream breaks, the host still gets the events that are held.
      await Promise.all(held);
    }
  }

  /** The head waits with the body, because a step may change the body's length. */
  private async passBody(body: AsyncIterable<Buffer>, headers: HeaderList): Promise<void> {
    const { recorder, response, rewrite, onPart } = this.setting;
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
    if (whole) onPart(whole);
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
        this.setting.pipeline.pass(recorded, deliver, () => {
          this.hasDropped = true;
          resolve();
        });
    });
  }

  private async drained(): Promise<void> {
    const { response, signal } = this.setting;
    if (response.writableNeedDrain) await once(response, 'drain', { signal });
  }

  /** Returns false if the response has grown too large to record. */
  private record(chunk: Buffer): boolean {
    try {
      this.setting.recorder.chunk(chunk);
      return true;
    } catch {
      this.setting.onOverlong();
      return false;
    }
  }
}

export function withoutLength(headers: HeaderList): HeaderList {
  return headers.filter(([name]) => name !== 'content-length');
}

export function serverSentEvent(
  text: string,
  { event, id }: NonNullable<ResponsePart['sse']>,
): string {
  const fields = [
    ...(event === undefined ? [] : [`event: ${event}`]),
    ...(id === undefined ? [] : [`id: ${id}`]),
    ...text.split('\n').map((line) => `data: ${line}`),
  ];
  return `${fields.join('\n')}\n\n`;
}
