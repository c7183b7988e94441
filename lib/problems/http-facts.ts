import type { MessageKind } from '@/lib/protocol/message';
import { Recent } from '@/lib/recent';
import type { TraceEvent } from '@/lib/trace/events';

const REMEMBERED_EXCHANGES = 4096;

/** What the rules need to know of one HTTP request and its response. */
export interface HttpFacts {
  method: string;
  hasSession: boolean;
  acceptsStream: boolean;
  /** The kind of message in its body. */
  carried?: MessageKind;
  status?: number;
  mediaType?: string;
}

/** The latest HTTP exchanges of a run, by the `seq` of their request. */
export class RecentExchanges {
  private readonly bySeq = new Recent<number | undefined, HttpFacts>(REMEMBERED_EXCHANGES);

  get(seq: number | undefined): HttpFacts | undefined {
    return this.bySeq.get(seq);
  }

  note(event: TraceEvent): void {
    if (event.kind === 'http-request') {
      const hasSession = headerOf(event, 'mcp-session-id') !== undefined;
      const acceptsStream = headerOf(event, 'accept')?.includes('text/event-stream') ?? false;
      this.bySeq.set(event.seq, { method: event.method, hasSession, acceptsStream });
    } else if (event.kind === 'http-response') {
      const mediaType = headerOf(event, 'content-type')?.split(';')[0]?.trim().toLowerCase();
      Object.assign(this.get(event.http) ?? {}, { status: event.status, mediaType });
    }
  }
}

function headerOf({ headers }: { headers: [string, string][] }, name: string): string | undefined {
  return headers.find(([key]) => key.toLowerCase() === name)?.[1];
}
