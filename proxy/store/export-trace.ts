import { compileFilter } from '@/lib/filter/filter';
import { tryParseJson } from '@/lib/json/text';
import { at } from '@/lib/json/value';
import { eventsOf } from '@/lib/session/rows';
import { headerLine } from '@/lib/trace/header';
import { SecretMasker } from '@/lib/trace/secret-masker';
import { PRODUCT } from '@/proxy/package-info';
import type { Trace } from './trace';

const PIECE_LENGTH = 1_000_000;
/** Without these, every request in the export would seem to have come too early, or the server to offer nothing. */
const HANDSHAKE = ['initialize', 'notifications/initialized', 'server/discover'];

export interface TraceExport {
  /** The file's text. Each piece is made when it is asked for, and may be empty. */
  pieces: Generator<string, undefined>;
  /** Of the pieces so far. */
  counts: { events: number; masked: number };
}

/** A trace of all events so far, or of those of the rows that match, with the starts and handshakes of the runs. */
export function exportTrace(trace: Trace, filter: string, secrets: string[]): TraceExport {
  const masker = new SecretMasker(secrets);
  const counts = { events: 0, masked: 0 };
  const isChosen = filter.trim() === '' ? undefined : chosenBy(trace, filter);
  const { lineCount } = trace;

  function* pieces(): Generator<string, undefined> {
    let piece = `${headerLine(`${PRODUCT.name} ${PRODUCT.version}`, new Date())}\n`;
    let read = 0;
    for (let position = 0; position < lineCount; position++) {
      const line = trace.line(position).toString().trim();
      // The header, and a line that was cut off, are no events.
      if (at(tryParseJson(line), 'seq') === undefined) continue;
      if (isChosen?.has(position) === false) masker.study(line);
      else {
        piece += `${masker.line(line)}\n`;
        counts.events++;
        counts.masked = masker.masked;
      }
      read += line.length;
      if (read < PIECE_LENGTH) continue;
      yield piece;
      [piece, read] = ['', 0];
    }
    yield piece;
  }
  return { pieces: pieces(), counts };
}

function chosenBy(trace: Trace, filter: string): Set<number> {
  const { rows } = trace.history;
  const matches = compileFilter(filter, trace);
  const chosen = new Set<number>();
  for (let index = 0; index < rows.length; index++) {
    const method = rows.field(index, 'method');
    const isStart = rows.field(index, 'kind') === 'lifecycle' && /started$/i.test(method);
    if (isStart || HANDSHAKE.includes(method) || matches(index))
      for (const position of eventsOf(rows.get(index))) chosen.add(position);
  }
  return chosen;
}
