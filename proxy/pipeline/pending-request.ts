import type { RequestId } from '@modelcontextprotocol/client';
import type { Diagnosis } from '@/lib/diagnosis';
import type { JsonObject } from '@/lib/json/value';
import type { ResponseRef } from '@/lib/session/state';
import type { HttpExchange } from '@/proxy/http/exchange';

export interface Answer {
  /** That of the request which it answers. */
  method: string;
  response: JsonObject;
  ref: ResponseRef;
}

/** Without an answer or a diagnosis, the user called it off. */
export interface Outcome {
  answer?: Answer;
  diagnosis?: Diagnosis;
}

/** A request of ours, from the SDK's `send` until the trace holds its outcome. */
export class PendingRequest {
  readonly outcome: Promise<Outcome>;
  /** Its latest sending: after a redirect there are two. */
  sent: { row: number; seq: number; exchange: HttpExchange | undefined } | undefined;
  onSent: ((row: number) => void) | undefined;
  settle: (outcome: Outcome) => void = () => undefined;

  constructor(
    readonly id: RequestId,
    readonly method: string,
  ) {
    this.outcome = new Promise((resolve) => (this.settle = resolve));
  }
}
