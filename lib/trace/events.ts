import type { Diagnosis } from '@/lib/diagnosis';
import type { JsonObject } from '@/lib/json/value';
import type { Sender } from '@/lib/protocol/message';
import type { HeaderList, TransportKind } from '@/lib/protocol/transport';
import type { ConfigFault } from '@/lib/target/spec';

// These types are the trace file's public format: see docs/trace-format.md before changing one.

export interface WireText {
  raw: string;
  /** The exact bytes, present only if they are not the UTF-8 of `raw`. */
  rawBase64?: string;
}

export interface OutputText extends WireText {
  /** The encoding in which `rawBase64` was read, if the user named one. */
  encoding?: string;
}

export interface HttpCarrier {
  /** The `seq` of the `http-request` event that this belongs to. */
  http: number;
  /** The fields of the server-sent event that held the text. */
  sse?: { event?: string; id?: string };
}

export type AbandonReason = 'cancelled' | 'timeout' | 'failed';

export type Lifecycle =
  | {
      phase: 'start';
      target: string;
      url?: string;
      saved?: string[];
      cwd?: string;
      tap?: boolean;
      configFaults?: ConfigFault[];
    }
  | { phase: 'connected'; transport: TransportKind; protocolVersion: string }
  | { phase: 'abandoned'; request: number; reason: AbandonReason; diagnosis?: Diagnosis }
  | {
      phase: 'end';
      exitCode?: number;
      signal?: string;
      exitedByItself?: boolean;
      diagnosis?: Diagnosis;
    };

export type EventBody = { from: Sender } & (
  | ({ kind: 'frame' } & WireText & Partial<HttpCarrier>)
  | ({ kind: 'stdout' | 'stderr' } & OutputText)
  | { kind: 'http-request'; method: string; url: string; headers: HeaderList; body?: string }
  | { kind: 'http-response'; http: number; status: number; headers: HeaderList }
  | ({ kind: 'http-body' } & WireText & HttpCarrier)
  | { kind: 'http-error'; http: number; message: string }
  | ({ kind: 'lifecycle' } & Lifecycle)
);

export type TraceEvent = { seq: number; time: number; run: number } & EventBody;

export type EventOf<Kind extends TraceEvent['kind']> = TraceEvent & { kind: Kind };

/** An event, with what its reader already knows of it. It is no part of the file. */
export interface Entry<Event = TraceEvent> {
  event: Event;
  position: number;
  /** Bytes on the wire. */
  size: number;
  /** A frame's parsed messages. */
  messages: readonly JsonObject[];
}

/** Whether some of the bytes mean nothing in the encoding in which they were read. */
export function isGarbled({ raw, rawBase64 }: WireText): boolean {
  return rawBase64 !== undefined && raw.includes('\uFFFD');
}

/** Empty for an event that is no frame, and so holds no message. */
export function frameText(event: TraceEvent): string {
  return event.kind === 'frame' ? event.raw : '';
}
