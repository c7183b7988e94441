import type { Json, JsonObject } from '@/lib/json/value';
import { isErrorResponse } from '@/lib/protocol/message';
import { PendingMap } from './pending-map';
import { RecentIds } from './recent-ids';

export interface OpenRequest {
  row: number;
  seq: number;
  id: string;
  method: string;
  params: Json | undefined;
  http: number | undefined;
  subject?: string;
  /** The sender stopped waiting. The request stays open so that a late response can be named. */
  abandoned?: boolean;
  /** A breakpoint or a standing rule stopped it, at least for a while. */
  wasIntercepted?: boolean;
  /** It is held or was dropped, so the server has not seen it. */
  isWithheld?: boolean;
}

/** The requests that one side of one run has sent and the other has yet to answer. */
export class OpenRequests {
  private readonly byId = new PendingMap<string, OpenRequest[]>();
  private readonly bySeq = new PendingMap<number, OpenRequest>();
  private readonly answered = new RecentIds<true>();
  /** What was sent since the last response. An error with no id can only answer a lone request. */
  private sentSinceResponse: OpenRequest | 'none' | 'several' = 'none';

  add(request: OpenRequest): void {
    this.byId.set(request.id, this.byId.get(request.id)?.concat(request) ?? [request]);
    // The requests of a batch share one `seq`.
    if (!this.bySeq.has(request.seq)) this.bySeq.set(request.seq, request);
    this.sentSinceResponse = this.sentSinceResponse === 'none' ? request : 'several';
  }

  /** An error with no id may refuse this frame, so it can no longer be paired with a request. */
  noteOtherFrame(): void {
    this.sentSinceResponse = 'several';
  }

  get isEmpty(): boolean {
    return this.byId.size === 0;
  }

  all(): OpenRequest[] {
    return [...this.byId.values()].flat();
  }

  sentAt(seq: number): OpenRequest | undefined {
    return this.bySeq.get(seq);
  }

  awaitedWith(id: string): OpenRequest | undefined {
    return this.byId.get(id)?.find(({ abandoned }) => !abandoned);
  }

  /** Removes and returns the request that a response answers. */
  take(id: string, response: JsonObject, http: number | undefined): OpenRequest | undefined {
    const request = this.withId(id, http) ?? this.withMismatchedId(id, response, http);
    if (request) {
      this.remove(request);
      this.answered.set(request.id, true);
    }
    this.sentSinceResponse = this.byId.size === 0 ? 'none' : 'several';
    return request;
  }

  wasAnswered(id: string): boolean {
    return this.answered.get(id) ?? false;
  }

  remove(request: OpenRequest): void {
    if (this.bySeq.get(request.seq) === request) this.bySeq.delete(request.seq);
    const others = this.byId.get(request.id)?.filter((other) => other !== request) ?? [];
    if (others.length > 0) this.byId.set(request.id, others);
    else this.byId.delete(request.id);
  }

  private withId(id: string, http: number | undefined): OpenRequest | undefined {
    const sameId = this.byId.get(id);
    // Stateless HTTP clients share ids, so the HTTP exchange decides which request is meant.
    const carried =
      http === undefined ? undefined : sameId?.find((request) => request.http === http);
    return carried ?? this.awaitedWith(id) ?? sameId?.[0];
  }

  private withMismatchedId(
    id: string,
    response: JsonObject,
    http: number | undefined,
  ): OpenRequest | undefined {
    const retyped = this.withId(typeof response.id === 'string' ? response.id : `"${id}"`, http);
    if (retyped || !isErrorResponse(response)) return retyped;
    // A server that cannot read a request cannot echo its id.
    if (http !== undefined) return this.all().find((request) => request.http === http);
    const anonymous = id === 'null' || id === '';
    return anonymous && typeof this.sentSinceResponse === 'object'
      ? this.sentSinceResponse
      : undefined;
  }
}
