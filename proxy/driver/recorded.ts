import { excerpt } from '@/lib/text/plain';
import type { Trace } from '@/proxy/store/trace';

const LINE_LENGTH = 500;

/** How the latest HTTP exchange of a request ended, if there was one. */
export function lastHttpOutcome(trace: Trace): number | 'network error' | undefined {
  const { rows } = trace.history;
  for (let index = rows.length - 1; index >= 0; index--) {
    if (rows.field(index, 'httpRequest') === undefined || rows.field(index, 'from') !== 'client')
      continue;
    const { httpResponse, httpBody } = rows.get(index);
    const position = httpResponse ?? httpBody;
    const event = position === undefined ? undefined : trace.event(position);
    if (event?.kind === 'http-response') return event.status;
    return event?.kind === 'http-error' ? 'network error' : undefined;
  }
  return undefined;
}

/** The last lines that the server wrote to stderr since it was started. */
export function stderrOf(trace: Trace, limit = 30): string[] {
  const { rows } = trace.history;
  const lines: string[] = [];
  for (let index = rows.length - 1; index >= 0 && lines.length < limit; index--) {
    if (!['stderr', 'lifecycle'].includes(rows.field(index, 'kind'))) continue;
    const event = trace.event(rows.field(index, 'event'));
    if (event.kind === 'lifecycle' && event.phase === 'start') break;
    if (event.kind === 'stderr') lines.push(excerpt(event.raw, LINE_LENGTH));
  }
  return lines.reverse();
}
