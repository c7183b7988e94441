import { msg } from '@/lib/i18n/text';
import { RecentMap } from '@/lib/recent-map';
import type { Entry, EventOf } from '@/lib/trace/events';
import { label } from './labels';
import type { OpenRequest, OpenRequests } from './open-requests';
import { inOwnWords } from './own-words';
import type { RowFields, RowTable } from './rows';

// An HTTP exchange's events follow its request closely, so only the latest need to be found.
const REMEMBERED_HTTP_REQUESTS = 4096;
const REMEMBERED_REDIRECTS = 100;

/** Gives each HTTP exchange of one run a row, which a message that it carries may take over. */
export class HttpRows {
  /** By the `seq` of their request. */
  readonly bySeq = new RecentMap<number | undefined, number>(REMEMBERED_HTTP_REQUESTS);
  /** By their `seq`, the requests that were redirected. The client may yet give one of them up. */
  readonly redirected = new RecentMap<number, OpenRequest>(REMEMBERED_REDIRECTS);
  /** The requests that a server need not serve, with what its 405 would mean. */
  private readonly optional = new RecentMap<number, string>(REMEMBERED_HTTP_REQUESTS);

  constructor(
    private readonly rows: RowTable,
    private readonly sentByClient: OpenRequests,
  ) {}

  addRequest(entry: Entry<EventOf<'http-request'>>): number {
    const { event, position } = entry;
    const row = this.rows.add(entry, {
      kind: 'http',
      status: 'pending',
      httpRequest: position,
      method: label(`HTTP ${event.method}`),
      name: label(event.url.replace(/^\w+:\/\/[^/]*/, '')),
    });
    this.bySeq.set(event.seq, row);
    const meaning = meaningOf405(event);
    if (meaning) this.optional.set(event.seq, meaning);
    return row;
  }

  addOutcome(
    entry: Entry<EventOf<'http-response' | 'http-body' | 'http-error'>>,
  ): number | undefined {
    const { event, position } = entry;
    const { rows } = this;
    if (event.kind === 'http-body' && event.sse) {
      // An event with no data only marks a place from which the stream can resume.
      if (event.raw === '') return undefined;
      const method = label(`SSE ${event.sse.event ?? 'message'}`);
      return rows.add(entry, { kind: 'http', method, name: label(event.raw) });
    }
    const row = this.bySeq.get(event.http);
    if (row === undefined) return undefined;
    if (event.kind !== 'http-response') rows.update(row, { httpBody: position });
    else rows.update(row, { httpResponse: position });
    if (event.kind === 'http-body') return row;

    const outcome = this.outcomeOf(event);
    const { status, code, reason } = outcome;
    const kind = rows.field(row, 'kind');
    const isPending = rows.field(row, 'status') === 'pending';
    if (kind === 'http' && isPending) {
      rows.update(row, { ...outcome, duration: rows.elapsed(row, event) });
    } else if ((kind === 'notification' || kind === 'invalid') && status !== 'ok') {
      rows.update(row, outcome);
    } else if (kind === 'request' && status === 'error') {
      // The body may yet hold a JSON-RPC error, whose code then replaces this one.
      rows.update(row, { code, reason });
    } else if (kind === 'request' && status === 'redirected') {
      // The request is sent again, and the new row gets the answer.
      const request = this.sentByClient.all().find((candidate) => candidate.row === row);
      if (request) {
        this.sentByClient.remove(request);
        this.redirected.set(request.seq, request);
      }
      rows.update(row, { ...outcome, duration: rows.elapsed(row, event) });
    }
    return row;
  }

  private outcomeOf(event: EventOf<'http-response' | 'http-error'>): Partial<RowFields> {
    if (event.kind === 'http-error') return { status: 'failed', reason: label(event.message) };
    if (event.status < 300) return { status: 'ok' };
    const code = `HTTP ${event.status}`;
    const ifNotOffered = event.status === 405 && this.optional.get(event.http);
    if (ifNotOffered)
      return { status: 'not offered', code, ...inOwnWords({ reason: ifNotOffered }) };
    return { status: event.status < 400 ? 'redirected' : 'error', code };
  }
}

/** The specification lets a server answer two requests with 405. For those, says what that means. */
function meaningOf405({ method, headers }: EventOf<'http-request'>): string | undefined {
  if (method === 'DELETE') return msg`The server ends its sessions itself, which is allowed`;
  const asksForStream = headers.some(
    ([name, value]) => name.toLowerCase() === 'accept' && value.includes('text/event-stream'),
  );
  return method === 'GET' && asksForStream
    ? msg`The server has no stream for GET, which is allowed`
    : undefined;
}
