import type { MessageKind } from '@/lib/protocol/message';
import { headerIn, type HeaderList } from '@/lib/protocol/transport';
import { RecentMap } from '@/lib/recent-map';
import type { TraceEvent } from '@/lib/trace/events';

const REMEMBERED_EXCHANGES = 4096;

/** What the rules need to know of one HTTP request and its response. */
export interface HttpFacts {
  /** The `seq` of the request, which orders the exchanges. */
  seq: number;
  method: string;
  requestHeaders: HeaderList;
  /** The session ID that the request carried. */
  session: string | undefined;
  acceptsStream: boolean;
  /** Whether the request asks for the rest of a stream that broke. */
  isResuming: boolean;
  /** The kind of message in its body. A batch that has a request counts as one. */
  carried?: MessageKind;
  status?: number;
  responseHeaders?: HeaderList;
  mediaType?: string;
}

/** The latest HTTP exchanges of a run, by the `seq` of their request. */
export class RecentExchanges {
  private readonly bySeq = new RecentMap<number | undefined, HttpFacts>(REMEMBERED_EXCHANGES);

  get(seq: number | undefined): HttpFacts | undefined {
    return this.bySeq.get(seq);
  }

  note(event: TraceEvent): void {
    if (event.kind === 'http-request') {
      const { seq, method, headers } = event;
      this.bySeq.set(seq, {
        seq,
        method,
        requestHeaders: headers,
        session: headerIn(headers, 'mcp-session-id'),
        acceptsStream: headerIn(headers, 'accept')?.includes('text/event-stream') ?? false,
        isResuming: headerIn(headers, 'last-event-id') !== undefined,
      });
    } else if (event.kind === 'http-response') {
      const { status, headers } = event;
      const mediaType = headerIn(headers, 'content-type')?.split(';')[0]?.trim().toLowerCase();
      Object.assign(this.get(event.http) ?? {}, { status, responseHeaders: headers, mediaType });
    }
  }
}
