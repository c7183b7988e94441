import { Recent } from '@/lib/recent';
import type { Entry, EventOf } from './events';
import { label } from './labels';
import type { OpenRequests } from './open-requests';
import type { RowStatus, RowTable } from './rows';

// An HTTP exchange's events follow its request closely, so only the latest need to be found.
const REMEMBERED_HTTP_REQUESTS = 4096;

/** Gives each HTTP exchange of one run a row, which a message that it carries may take over. */
export class HttpRows {
  /** By the `seq` of their request. */
  readonly bySeq = new Recent<number | undefined, number>(REMEMBERED_HTTP_REQUESTS);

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

    const status = event.kind === 'http-error' ? 'failed' : httpStatus(event.status);
    const kind = rows.field(row, 'kind');
    if (kind === 'http' && rows.field(row, 'status') === 'pending') {
      rows.update(row, { status, duration: rows.elapsed(row, event) });
    } else if ((kind === 'notification' || kind === 'invalid') && status !== 'ok') {
      rows.update(row, { status });
    } else if (kind === 'request' && status === 'redirected') {
      // The request is sent again, and the new row gets the answer.
      const request = this.sentByClient.all().find((candidate) => candidate.row === row);
      if (request) this.sentByClient.remove(request);
      rows.update(row, { status, duration: rows.elapsed(row, event) });
    }
    return row;
  }
}

function httpStatus(code: number): RowStatus {
  if (code < 300) return 'ok';
  return code < 400 ? 'redirected' : 'error';
}
