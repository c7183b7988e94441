import type { Sender } from '@/lib/protocol/message';
import type { EventBody, EventOf, Lifecycle, WireText } from '@/lib/trace/events';
import type { Appended } from '@/proxy/store/trace';
import { Frame } from './frame';

/** Where events are written: a connection's indexed trace, or a tap's plain file. */
export interface EventSink {
  beginRun(): number;
  append(run: number, body: EventBody, frame?: Frame): Appended;
}

export interface RecordedFrame extends Appended {
  frame: Frame;
  from: Sender;
  to: 'client' | 'server';
}

/**
 * Sees each frame after it is recorded and before it is delivered. A step holds the frame until its
 * promise resolves. It may then replace the frame's text, or answer the client in the server's place.
 * Other frames pass meanwhile. A step must not reject, and must release each frame in the end:
 * cancelling a request does not withdraw a frame that is held.
 */
export interface Step {
  toServer?(frame: Frame): Promise<{ replace: string } | { answer: string } | undefined>;
  toClient?(frame: Frame): Promise<{ replace: string } | undefined>;
}

type FrameKeys = Partial<Omit<EventOf<'frame'>, keyof WireText | 'from'>>;

/** The path of one run's traffic, for our client and both taps: record, run the steps, deliver. */
export class Pipeline {
  private readonly run: number;

  constructor(
    private readonly sink: EventSink,
    private readonly steps: readonly Step[] = [],
  ) {
    this.run = sink.beginRun();
  }

  /** Without steps nothing can change a frame, so a tap may pass bytes on before it reads them. */
  get isPlain(): boolean {
    return this.steps.length === 0;
  }

  record(body: EventBody): Appended {
    return this.sink.append(this.run, body);
  }

  lifecycle(event: Lifecycle): number {
    return this.record({ from: 'inspector', kind: 'lifecycle', ...event }).seq;
  }

  recordFrame(from: Sender, frame: Frame, keys?: FrameKeys): RecordedFrame {
    const body: EventBody = { from, kind: 'frame', ...keys, ...frame.text };
    const to = from === 'client' ? 'server' : 'client';
    const { seq, position, rows } = this.sink.append(this.run, body, frame);
    return { seq, position, rows, frame, from, to };
  }

  /** Calls `deliver` with the frame, or with what a step put in its place. With no steps, at once. */
  pass(recorded: RecordedFrame, deliver: (delivered: RecordedFrame) => void): void {
    if (this.isPlain || recorded.from === 'inspector') deliver(recorded);
    else void this.runSteps(recorded).then(deliver);
  }

  /** `pass` as a promise. */
  afterSteps(recorded: RecordedFrame): Promise<RecordedFrame> {
    return new Promise((resolve) => {
      this.pass(recorded, resolve);
    });
  }

  private async runSteps(original: RecordedFrame): Promise<RecordedFrame> {
    let { frame, to } = original;
    for (const step of this.steps) {
      const verdict = await (to === 'server' ? step.toServer?.(frame) : step.toClient?.(frame));
      if (!verdict) continue;
      const isAnswer = 'answer' in verdict;
      frame = new Frame({ raw: isAnswer ? verdict.answer : verdict.replace });
      if (isAnswer) to = 'client';
    }
    if (frame === original.frame) return original;
    return { ...this.recordFrame('inspector', frame, { parent: original.seq }), to };
  }
}
