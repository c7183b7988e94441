import { MAX_FRAME_BYTES } from '@/lib/limits';
import type { HeaderList } from '@/lib/protocol/transport';
import type { EventBody, EventOf, WireText } from '@/lib/trace/events';
import { FrameTooLargeError } from '@/proxy/io/line-splitter';
import { wireText, withRaw } from '@/proxy/io/wire-text';
import type { KeyMask } from './key-mask';
import type { Pipeline } from './pipeline';

const LINE_FEED = 0x0a;
const OPENING_BRACKET = 0x5b;

export interface ModelHttpRequest extends Pick<
  EventOf<'model-request'>,
  | 'api'
  | 'toolStyle'
  | 'model'
  | 'conversation'
  | 'imitates'
  | 'keyFrom'
  | 'binding'
  | 'fewestTokens'
  | 'tap'
> {
  url: URL;
  headers: HeaderList;
  body: WireText;
  mask: KeyMask;
}

export type ModelEnding = Pick<EventOf<'model-end'>, 'stopped' | 'diagnosis' | 'transient'>;

/** Writes one exchange with a model's API into the trace, without its key. */
export class ModelRecorder {
  /** The `seq` of the request. */
  readonly request: number;
  private readonly mask: KeyMask;
  private isRefused = false;
  /** The bytes after the last line feed. Whole lines never split a character or a quoted key. */
  private unfinished: Buffer[] = [];
  private length = 0;
  /** Gemini's array of responses is kept whole, so that an export can join the texts in it. */
  private isArray: boolean | undefined;

  constructor(
    private readonly pipeline: Pipeline,
    { url, headers, body, mask, ...keys }: ModelHttpRequest,
  ) {
    this.mask = mask;
    this.request = this.record({
      from: 'client',
      kind: 'model-request',
      ...keys,
      url: mask.url(url),
      headers: mask.headers(headers),
      ...body,
    });
  }

  head(status: number, received: HeaderList): void {
    this.isRefused = status >= 300;
    const headers = this.mask.headers(received);
    this.record({ from: 'server', kind: 'model-response', request: this.request, status, headers });
  }

  /** Throws once the response passes the frame limit. The line that was cut off there is not recorded. */
  chunk(bytes: Buffer): void {
    if ((this.length += bytes.length) > MAX_FRAME_BYTES) {
      this.unfinished = [];
      throw new FrameTooLargeError();
    }
    this.isArray ??= bytes[0] === OPENING_BRACKET;
    const end = this.isArray ? 0 : bytes.lastIndexOf(LINE_FEED) + 1;
    if (end > 0) {
      this.unfinished.push(bytes.subarray(0, end));
      this.flush();
    }
    if (end < bytes.length) this.unfinished.push(bytes.subarray(end));
  }

  end(outcome: ModelEnding = {}): void {
    this.flush();
    this.record({ from: 'inspector', kind: 'model-end', request: this.request, ...outcome });
  }

  private flush(): void {
    if (this.unfinished.length === 0) return;
    const text = wireText(Buffer.concat(this.unfinished));
    this.unfinished = [];
    const raw = this.isRefused ? this.mask.error(text.raw) : this.mask.reply(text.raw);
    const masked = withRaw(text, raw);
    this.record({ from: 'server', kind: 'model-chunk', request: this.request, ...masked });
  }

  private record(body: EventBody): number {
    return this.pipeline.record(body).seq;
  }
}
