import type { TransportKind } from '@/lib/protocol/transport';
import type { CallLinks } from '@/lib/trace/events';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { Frame } from '@/proxy/pipeline/frame';
import type { RecordedFrame } from '@/proxy/pipeline/pipeline';

/** A frame that our client is sending. */
export interface Outgoing {
  frame: Frame;
  links?: CallLinks;
  headers?: Record<string, string>;
  /** Closes the HTTP stream on which the answer would come. */
  signal?: AbortSignal;
  /** Whether the answer is still wanted. If not, the frame must not be sent again. */
  isAwaited?: () => boolean;
  /** Called each time the frame leaves: again after a redirect, or with a new token. */
  onSent?: (recorded: RecordedFrame, exchange?: HttpExchange) => void;
  /** Called when no answer can come any more, whether or not one has come. */
  onExchangeEnd?: () => void;
}

/** Carries our client's frames to a server. The server's frames are delivered by whoever reads them. */
export interface Channel {
  readonly kind: TransportKind;
  start?(): Promise<void>;
  /** Rejects if the frame could not be delivered, or its HTTP response is one that clients refuse. */
  send(outgoing: Outgoing): Promise<void>;
  setProtocolVersion?(version: string): void;
  close?(): Promise<void>;
}
