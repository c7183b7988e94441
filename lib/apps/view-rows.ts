import { msg } from '@/lib/i18n/text';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { isObject, stringAt, type JsonObject } from '@/lib/json/value';
import { idOf, kindOf } from '@/lib/protocol/message';
import { argumentPreview } from '@/lib/session/argument-preview';
import { failureOf, label, statusOf, topicOf } from '@/lib/session/labels';
import { inOwnWords } from '@/lib/session/own-words';
import type { RowLinks } from '@/lib/session/row-links';
import type { RowFields, RowTable } from '@/lib/session/rows';
import type { Entry, EventOf, ViewEvent, ViewReport } from '@/lib/trace/events';

/** A page that is closed records no end of its views. */
const MAX_OPEN_VIEWS = 100;

const REPORT_METHODS: Record<ViewReport['type'], string> = {
  console: 'console',
  error: msg`uncaught error`,
  blocked: msg`blocked`,
  'load-failed': msg`did not load`,
  missing: msg`missing`,
  ignored: msg`message ignored`,
  stuck: msg`not responding`,
};

/** The other reports quote the view. */
const REPORTS_IN_OWN_WORDS: ViewReport['type'][] = ['missing', 'ignored', 'stuck'];

export interface OpenView {
  opening: EventOf<'view-open'>;
  /** The rows of the requests that have no answer yet, by `requestKey`. */
  pending: Map<string, number>;
}

/** Gives rows to what passes between views and the page, and pairs each request with its answer. */
export class ViewRows {
  /** By the `seq` of their `view-open` event. */
  readonly open = new Map<number, OpenView>();

  constructor(
    private readonly rows: RowTable,
    private readonly links: RowLinks,
  ) {}

  add(entry: Entry<ViewEvent>): number {
    const { event } = entry;
    switch (event.kind) {
      case 'view-open':
        this.open.set(event.seq, { opening: event, pending: new Map() });
        for (const id of this.open.keys()) if (this.open.size > MAX_OPEN_VIEWS) this.forget(id);
        return this.addRow(entry, {
          ...inOwnWords({ method: msg`view opened` }),
          name: label(event.uri),
        });
      case 'view-message':
        return this.addMessage({ ...entry, event });
      case 'view-report': {
        const { type, level, raw } = event;
        const method = [REPORT_METHODS[type], level].filter(Boolean).join('.');
        const words = REPORTS_IN_OWN_WORDS.includes(type) ? { method, name: raw } : { method };
        const own = type !== 'console' && inOwnWords(words);
        return this.addRow(entry, { method: label(method), name: label(raw), ...own });
      }
      case 'view-close': {
        const name = label(this.open.get(event.view)?.opening.uri ?? '');
        this.forget(event.view);
        const method = msg`view closed`;
        return this.addRow(
          entry,
          event.diagnosis
            ? { ...inOwnWords({ method, name: event.diagnosis.cause }), status: 'failed' }
            : { ...inOwnWords({ method }), name, status: 'none' },
        );
      }
    }
  }

  /** The row of a request from a view that has no answer yet. `id` is JSON text. */
  pendingRequest(view: number, id: string): number | undefined {
    return this.open.get(view)?.pending.get(requestKey(true, id));
  }

  /** For a trace whose writer is gone. */
  end(): void {
    for (const id of this.open.keys()) this.forget(id);
  }

  private addMessage(entry: Entry<EventOf<'view-message'>>): number {
    const { event, position, size } = entry;
    const message = tryParseJson(event.raw);
    if (!isObject(message) || kindOf(message) === 'invalid')
      return this.addRow(entry, {
        ...inOwnWords({ method: msg`not JSON-RPC` }),
        name: label(event.raw),
      });
    const [kind, id, isFromView] = [kindOf(message), idOf(message), event.from === 'server'];
    const pending = this.open.get(event.view)?.pending;
    if (kind !== 'response') {
      const status = kind !== 'request' ? 'none' : pending ? 'pending' : 'unanswered';
      const row = this.addRow(entry, { ...labelsOf(message), id: label(id), status });
      if (kind !== 'request') return row;
      const sameId = pending?.get(requestKey(isFromView, id));
      if (sameId !== undefined) this.rows.update(sameId, { status: 'unanswered' });
      pending?.set(requestKey(isFromView, id), row);
      if (isFromView) this.links.addCause(event.seq, row);
      return row;
    }
    const key = requestKey(!isFromView, id);
    const row = pending?.get(key);
    if (row === undefined)
      return this.addRow(entry, {
        id: label(id),
        method: 'response',
        ...inOwnWords({ name: msg`no open request has this id` }),
      });
    pending?.delete(key);
    const duration = this.rows.elapsed(row, event);
    const status = statusOf(message);
    this.rows.update(row, { status, answer: position, duration, size, ...failureOf(message) });
    return row;
  }

  private addRow(entry: Entry, fields: Partial<RowFields>): number {
    return this.rows.add(entry, { kind: 'view', ...fields });
  }

  private forget(id: number): void {
    for (const row of this.open.get(id)?.pending.values() ?? [])
      this.rows.update(row, { status: 'unanswered' });
    this.open.delete(id);
  }
}

function requestKey(isFromView: boolean, id: string): string {
  return `${isFromView ? 'view' : 'host'} ${id}`;
}

function labelsOf(message: JsonObject): Partial<RowFields> {
  const { params } = message;
  const method = label(stringAt(message, 'method') ?? '');
  const name = topicOf(message) || stringAt(params, 'appInfo', 'name') || stringAt(params, 'url');
  // Beside params, History has too little room for these methods, so the name repeats their end.
  const brief = /(?:size|host-context)-changed$|display-mode$/.exec(method)?.[0];
  const args = brief ? label(stringifyJson(params ?? null)) : argumentPreview(params);
  return { method, name: label(brief ?? name ?? ''), args };
}
