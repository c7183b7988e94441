import { compileFilter } from '@/lib/filter/filter';
import { tryParseJson } from '@/lib/json/text';
import { at } from '@/lib/json/value';
import { eventsOf } from '@/lib/session/rows';
import { headerLine } from '@/lib/trace/header';
import { SecretMasker } from '@/lib/trace/secret-masker';
import { PRODUCT } from '@/proxy/package-info';
import type { Trace } from './trace';

const PIECE_LENGTH = 1_000_000;
/** Always exported. Otherwise rules would report early requests and undeclared capabilities. */
const HANDSHAKE_METHODS = ['initialize', 'notifications/initialized', 'server/discover'];

export interface TraceExport {
  /** The file's text. Each piece is made on demand, and may be empty. */
  pieces: Generator<string, undefined>;
  /** Updated as `pieces` is consumed. */
  counts: { events: number; masked: number };
}

/** Exports the events of the rows that match the filter, and each run's start and handshake. */
export function exportTrace(trace: Trace, filter: string, secrets: string[]): TraceExport {
  const masker = new SecretMasker(secrets);
  const counts = { events: 0, masked: 0 };
  const included = filter.trim() === '' ? undefined : includedPositions(trace, filter);
  const { lineCount } = trace;

  function* pieces(): Generator<string, undefined> {
    let piece = `${headerLine(`${PRODUCT.name} ${PRODUCT.version}`, new Date())}\n`;
    let charactersRead = 0;
    for (let position = 0; position < lineCount; position++) {
      const line = trace.line(position).toString().trim();
      // This skips the header, and any line that was cut off.
      if (at(tryParseJson(line), 'seq') === undefined) continue;
      if (included?.has(position) === false) masker.learnFrom(line);
      else {
        piece += `${masker.maskLine(line)}\n`;
        counts.events++;
        counts.masked = masker.maskedCount;
      }
      charactersRead += line.length;
      if (charactersRead < PIECE_LENGTH) continue;
      yield piece;
      [piece, charactersRead] = ['', 0];
    }
    yield piece;
  }
  return { pieces: pieces(), counts };
}

function includedPositions(trace: Trace, filter: string): Set<number> {
  const { rows } = trace.history;
  const matches = compileFilter(filter, trace);
  const positions = new Set<number>();
  for (let index = 0; index < rows.length; index++) {
    const method = rows.field(index, 'method');
    const isStart = rows.field(index, 'kind') === 'lifecycle' && /started$/i.test(method);
    if (isStart || HANDSHAKE_METHODS.includes(method) || matches(index))
      for (const position of eventsOf(rows.get(index))) positions.add(position);
  }
  return positions;
}
