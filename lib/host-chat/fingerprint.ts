import { stringifyJson } from '@/lib/json/text';
import { hashOf, keyOf, piecesOf, type Piece } from './pieces';
import type { HostRequest } from './request';

/** What is kept of a request, to compare the next one with. It holds none of the request's texts. */
export interface Fingerprint {
  seq: number;
  system: number;
  /** The hash of each tool's definition, by its name. A tool that the model found by a search has no hash. */
  tools: Map<string, number | undefined>;
  keys: number[];
  previousResponse: string | undefined;
}

export interface SentRequest extends Fingerprint {
  pieces: Piece[];
}

export function sentRequest(seq: number, request: HostRequest): SentRequest {
  const { system, tools, messages, previousResponse } = request;
  const pieces = piecesOf(messages);
  const hashes = tools.map((tool): [string, number | undefined] => [
    tool.namespace === undefined ? tool.name : `${tool.name} (${tool.namespace})`,
    tool.source === 'search'
      ? undefined
      : hashOf(tool.description ?? '', stringifyJson(tool.schema ?? null)),
  ]);
  const keys = pieces.map(keyOf);
  return { seq, system: hashOf(system), tools: new Map(hashes), keys, previousResponse, pieces };
}

/** Counts keys, so that a piece that was sent once matches only once. */
export class KeyBag {
  size: number;
  private readonly counts = new Map<number, number>();

  constructor(keys: readonly number[]) {
    this.size = keys.length;
    for (const key of keys) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  holdsJust(keys: readonly number[]): boolean {
    const { counts } = new KeyBag(keys);
    return keys.length === this.size && [...counts].every(([key, n]) => this.counts.get(key) === n);
  }

  take(key: number): boolean {
    const count = this.counts.get(key);
    if (!count) return false;
    this.counts.set(key, count - 1);
    this.size--;
    return true;
  }
}
