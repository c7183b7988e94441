import type { JsonObject } from '@/lib/json/value';
import type { TraceEvent } from './format';

// These types are derived from `format.ts`. They are apart so that a tap need not load its schemas.

export type { TraceEvent };

type OmitFromEach<Union, Key extends PropertyKey> = Union extends unknown
  ? Omit<Union, Key>
  : never;

export type EventOf<Kind extends TraceEvent['kind']> = TraceEvent & { kind: Kind };

export type PhaseOf<Phase extends Lifecycle['phase']> = EventOf<'lifecycle'> & { phase: Phase };

/** An event before the trace file has numbered it. */
export type EventBody = OmitFromEach<TraceEvent, 'seq' | 'time' | 'run'>;

export type Lifecycle = OmitFromEach<Extract<EventBody, { kind: 'lifecycle' }>, 'from' | 'kind'>;

export type ModelEvent = EventOf<'model-request' | 'model-response' | 'model-chunk' | 'model-end'>;
export type ChatEventOf<Phase extends EventOf<'chat'>['phase']> = EventOf<'chat'> & {
  phase: Phase;
};
export type ChatRecord = OmitFromEach<Extract<EventBody, { kind: 'chat' }>, 'from' | 'kind'>;
export type ViewEvent = EventOf<'view-open' | 'view-message' | 'view-report' | 'view-close'>;
export type ViewReport = Omit<
  EventOf<'view-report'>,
  'seq' | 'time' | 'run' | 'from' | 'kind' | 'view' | 'rawBase64'
>;
export type AbandonReason = PhaseOf<'abandoned'>['reason'];

export type Interception = Pick<EventOf<'intercept'>, 'request' | 'side' | 'action' | 'byRule'>;

export type WireText = Pick<EventOf<'frame'>, 'raw' | 'rawBase64'>;

export type OutputText = Pick<EventOf<'stderr'>, keyof WireText | 'encoding'>;

export type CallLinks = Pick<EventOf<'frame'>, 'call' | 'parent' | 'subject'>;

/** An event, with what the trace has already worked out about it. This is not stored. */
export interface Entry<Event = TraceEvent> {
  event: Event;
  position: number;
  /** Bytes on the wire. */
  size: number;
  /** A frame's parsed messages. */
  messages: readonly JsonObject[];
}

/** Whether an event is of a conversation with a model. Those outlast the server's runs. */
export function isAboutModel(event: TraceEvent): event is ModelEvent | EventOf<'chat'> {
  return event.kind === 'chat' || event.kind.startsWith('model-');
}

/** Whether an event is of an app's view. A view outlasts its run, until it has been torn down. */
export function isAboutView(event: TraceEvent): event is ViewEvent {
  return event.kind.startsWith('view-');
}

/** Whether some of the bytes mean nothing in the encoding in which they were read. */
export function isGarbled({ raw, rawBase64 }: WireText): boolean {
  return rawBase64 !== undefined && raw.includes('\uFFFD');
}

/** The text of a frame, or an empty string for any other event. */
export function frameText(event: TraceEvent): string {
  return event.kind === 'frame' ? event.raw : '';
}
