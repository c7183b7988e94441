import type { JsonObject } from '@/lib/json/value';
import { idOf } from '@/lib/protocol/message';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_REQUESTS = 10_000;

export interface AskedRequest {
  seq: number;
  http: number | undefined;
  message: JsonObject;
  raw: string;
}

/** The client's requests that the server may yet answer. A response is matched by its request. */
export class AskedRequests {
  private readonly byId = new RecentMap<string, AskedRequest[]>(REMEMBERED_REQUESTS);

  add(request: AskedRequest): void {
    const id = idOf(request.message);
    this.byId.set(id, [...(this.byId.get(id) ?? []), request]);
  }

  /** Stateless HTTP clients share ids, so the HTTP exchange decides which request is meant. */
  take(id: string, http?: number): AskedRequest | undefined {
    const sameId = this.byId.get(id) ?? [];
    const request = sameId.find((one) => one.http === http) ?? sameId.at(-1);
    const others = sameId.filter((other) => other !== request);
    if (others.length > 0) this.byId.set(id, others);
    else this.byId.delete(id);
    return request;
  }
}
