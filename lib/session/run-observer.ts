import type { JsonObject } from '@/lib/json/value';
import type { MessageKind } from '@/lib/protocol/message';
import type { Entry, EventOf, ViewEvent } from '@/lib/trace/events';
import type { OpenRequest } from './open-requests';

export interface PairedMessage {
  event: EventOf<'frame'>;
  /** The event's position in the trace. */
  position: number;
  message: JsonObject;
  kind: MessageKind;
  /** The message's id, as `idOf` gives it. */
  id: string;
  /** For a response, the request that it answers. */
  request: OpenRequest | undefined;
  /** Whether this is a second response to the same request. */
  isRepeat: boolean;
}

/** Is shown the events of one run in order, after each response has been paired with its request. */
export interface RunObserver {
  /** Called for each message of a frame, before `event` is called for the frame. */
  message(paired: PairedMessage, row: number): void;
  /** `row` is undefined for an event that History does not show. */
  event(entry: Entry, row: number | undefined): void;
  /** Called when a request of the client's will get no answer, with the event that says why. */
  unanswered?(request: OpenRequest, event: EventOf<'lifecycle'>): void;
  /** Called when the client withdraws a request with a notification. */
  cancelled?(request: OpenRequest): void;
  /** Called when the user has changed, answered or dropped a request or its response. */
  altered?(request: OpenRequest): void;
  /** Called for each event of an app's view, in place of `event`. */
  view?(event: ViewEvent, row: number): void;
  /** Called last, also if the trace stops without an `end` event. */
  end?(): void;
}
