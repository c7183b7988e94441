import { exchangeIn } from '@/lib/chat/exchange-in';
import type { History } from '@/lib/history/history';
import { textOf } from '@/lib/model/writing';
import type { TraceEvent } from '@/lib/trace/events';
import { bytePatternsFor } from './byte-patterns';
import type { RowTest } from './operators';
import { containing } from './text-test';

export interface FilterSource {
  history: History;
  event: (position: number) => TraceEvent;
  /** Returns a test that is false only for an event whose line's bytes match no pattern. */
  searchBytes: (patterns: RegExp[]) => (position: number) => boolean;
}

const POSITIONS = ['event', 'answer', 'httpRequest', 'httpResponse', 'httpBody'] as const;

/** Tests whether the text occurs anywhere in a row's events, ignoring case. */
export function byFreeText(text: string, source: FilterSource): RowTest {
  const { rows } = source.history;
  const matches = containing(text);
  const patterns = bytePatternsFor(text);
  const mayBeIn = patterns ? source.searchBytes(patterns) : () => true;
  const isIn = (position: number | undefined): boolean =>
    position !== undefined && mayBeIn(position) && matches(bodyOf(source.event(position)));
  return (row) =>
    matches(rows.field(row, 'name')) ||
    (rows.field(row, 'kind') === 'model'
      ? textsOfModelRow(row, source).some(matches)
      : POSITIONS.some((key) => isIn(rows.field(row, key)))) ||
    (rows.interceptions.get(row) ?? []).some(({ delivered }) => isIn(delivered));
}

/** A word of a reply is often split over several events, so their sum is searched too. */
function textsOfModelRow(row: number, source: FilterSource): string[] {
  const events = source.history.eventsOf(row).map((position) => source.event(position));
  const { text = '', reasoning = '', calls = [] } = exchangeIn(events)?.reply ?? {};
  return [text, reasoning, ...calls.map((call) => call.arguments), ...events.map(bodyOf)];
}

/** Only a space, a colon or a line feed may join two fields, since `bytePatternsFor` relies on that. */
function bodyOf(event: TraceEvent): string {
  if ('raw' in event) return event.raw;
  if (event.kind === 'intercept') return '';
  if (event.kind === 'http-error') return event.message;
  if (event.kind === 'chat') {
    if (event.phase === 'call') return event.mistakes.map(({ message }) => message).join('\n');
    return event.phase === 'message' ? textOf(event.parts) : '';
  }
  if (event.kind === 'view-open') return `${event.tool}\n${event.uri}\n${event.policy}`;
  if (event.kind === 'lifecycle' || event.kind === 'model-end' || event.kind === 'view-close')
    return ('diagnosis' in event && event.diagnosis?.cause) || '';
  const head =
    event.kind === 'http-request' ? [`${event.method} ${event.url}`, event.body] : [event.status];
  return [...head, ...event.headers.map((header) => header.join(': '))].join('\n');
}
