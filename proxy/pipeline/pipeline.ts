import { EventEmitter } from 'node:events';
import type { Sender } from '@/lib/protocol/message';
import { RecentMap } from '@/lib/recent-map';
import type { EventBody, EventOf, Interception, Lifecycle, WireText } from '@/lib/trace/events';
import type { Appended } from '@/proxy/store/trace';
import { Frame } from './frame';

const REMEMBERED_INTERCEPTIONS = 1000;

/** Where events are written: a connection's indexed trace, or a tap's plain file. */
export interface EventSink {
  beginRun(): number;
  append(run: number, body: EventBody, frame?: Frame): Appended;
}

export interface RecordedFrame extends Appended {
  frame: Frame;
  from: Sender;
  to: 'client' | 'server';
  keys?: FrameKeys;
}

export type Verdict = { replace: string } | { answer: string } | 'drop' | undefined;

type StepOf<Result> = (
  frame: Frame,
  recorded: RecordedFrame,
  run: Pipeline,
) => Result | Promise<Result>;

/**
 * Sees each frame after it is recorded and before it is delivered. A step may replace the frame's
 * text, drop it, or answer the client in the server's place. If it returns a promise, the frame is held
 * until that resolves, and other frames pass meanwhile. A step must not reject, and must release each
 * frame in the end, at the latest when the pipeline says `ending`.
 */
export interface Step {
  toServer?: StepOf<Verdict>;
  toClient?: StepOf<Exclude<Verdict, { answer: string }>>;
}

interface Events {
  /** The client no longer waits for the request that has this `seq`. */
  abandoned: [request: number];
  ending: [ended: 'client' | 'server'];
}

type FrameKeys = Partial<Omit<EventOf<'frame'>, keyof WireText | 'from'>>;

/** The path of one run's traffic, for our client and both taps: record, run the steps, deliver. */
export class Pipeline extends EventEmitter<Events> {
  private readonly run: number;
  /** The `seq` of each request that was intercepted, or whose response was. */
  private readonly intercepted = new RecentMap<number, true>(REMEMBERED_INTERCEPTIONS);
  private mayHoldFrames = true;

  constructor(
    private readonly sink: EventSink,
    private readonly steps: readonly Step[] = [],
  ) {
    super();
    this.run = sink.beginRun();
  }

  /** Without steps nothing can change a frame, so a tap may pass bytes on before it reads them. */
  get isPlain(): boolean {
    return this.steps.length === 0;
  }

  /** False once either side has ended. A step must then hold nothing. */
  get mayHold(): boolean {
    return this.mayHoldFrames;
  }

  record(body: EventBody): Appended {
    return this.sink.append(this.run, body);
  }

  lifecycle(event: Lifecycle): number {
    if (event.phase === 'abandoned') this.emit('abandoned', event.request);
    if (event.phase === 'end') this.stopHolding('server');
    return this.record({ from: 'inspector', kind: 'lifecycle', ...event }).seq;
  }

  /** Has the steps release what they hold, because this side has ended. */
  stopHolding(ended: 'client' | 'server'): void {
    this.mayHoldFrames = false;
    this.emit('ending', ended);
  }

  recordInterception(event: Interception): void {
    this.intercepted.set(event.request, true);
    this.record({ from: 'inspector', kind: 'intercept', ...event });
  }

  wasIntercepted(request: number): boolean {
    return this.intercepted.has(request);
  }

  recordFrame(from: Sender, frame: Frame, keys?: FrameKeys): RecordedFrame {
    const body: EventBody = { from, kind: 'frame', ...keys, ...frame.text };
    const to = from === 'client' ? 'server' : 'client';
    const { seq, position, rows, event } = this.sink.append(this.run, body, frame);
    return { seq, position, rows, event, frame, from, to, keys };
  }

  /** Calls `deliver` with the frame, or with what a step put in its place. If no step holds it, at once. */
  pass(
    recorded: RecordedFrame,
    deliver: (delivered: RecordedFrame) => void,
    onDrop?: () => void,
  ): void {
    const steps = recorded.from === 'inspector' ? [] : this.steps;
    const runFrom = (index: number, frame: Frame, to: RecordedFrame['to']): void => {
      const step = steps[index];
      if (!step) {
        if (frame === recorded.frame) deliver(recorded);
        else deliver({ ...this.recordFrame('inspector', frame, { parent: recorded.seq }), to });
        return;
      }
      const follow = (verdict: Verdict): void => {
        if (verdict === 'drop') onDrop?.();
        else if (!verdict) runFrom(index + 1, frame, to);
        else if ('answer' in verdict)
          runFrom(index + 1, new Frame({ raw: verdict.answer }), 'client');
        else runFrom(index + 1, new Frame({ raw: verdict.replace }), to);
      };
      const verdict = step[to === 'server' ? 'toServer' : 'toClient']?.(frame, recorded, this);
      if (verdict instanceof Promise) void verdict.then(follow);
      else follow(verdict);
    };
    runFrom(0, recorded.frame, recorded.to);
  }

  /** `pass` as a promise. Resolves with nothing if a step dropped the frame. */
  afterSteps(recorded: RecordedFrame): Promise<RecordedFrame | undefined> {
    return new Promise((resolve) => {
      this.pass(recorded, resolve, () => {
        resolve(undefined);
      });
    });
  }
}
