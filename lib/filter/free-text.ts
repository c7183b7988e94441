import type { History } from '@/lib/history/history';
import { textOf } from '@/lib/model/writing';
import { escapeRegExp } from '@/lib/text/literal-pattern';
import type { TraceEvent } from '@/lib/trace/events';
import type { RowTest } from './operators';

export interface FilterSource {
  history: History;
  event: (position: number) => TraceEvent;
}

const POSITIONS = ['event', 'answer', 'httpRequest', 'httpResponse', 'httpBody'] as const;

/** Tests whether the text occurs anywhere in a row's events, ignoring case. */
export function byFreeText(text: string, source: FilterSource): RowTest {
  const { rows } = source.history;
  const wanted = new RegExp(escapeRegExp(text), 'i');
  const isIn = (position: number | undefined): boolean => {
    if (position === undefined) return false;
    let body = bodyOf(source.event(position));
    // Python escapes non-ASCII characters, and JSON in a text block is escaped twice.
    for (let level = 0; level < 2 && body.includes('\\'); level++) {
      if (wanted.test(body)) return true;
      body = body.replace(
        /\\(?:u([\da-f]{4})|(["\\/]))/gi,
        (_, code?: string, character: string = '') =>
          code ? String.fromCharCode(parseInt(code, 16)) : character,
      );
    }
    return wanted.test(body);
  };
  return (row) =>
    wanted.test(rows.field(row, 'name')) || POSITIONS.some((key) => isIn(rows.field(row, key)));
}

function bodyOf(event: TraceEvent): string {
  if ('raw' in event) return event.raw;
  if (event.kind === 'http-error') return event.message;
  if (event.kind === 'chat') return event.phase === 'message' ? textOf(event.parts) : '';
  if (event.kind === 'lifecycle' || event.kind === 'model-end')
    return ('diagnosis' in event && event.diagnosis?.cause) || '';
  const head =
    event.kind === 'http-request' ? [`${event.method} ${event.url}`, event.body] : [event.status];
  return [...head, ...event.headers.map((header) => header.join(': '))].join('\n');
}
