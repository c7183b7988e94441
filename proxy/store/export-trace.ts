import type { ExportChoices } from '@/lib/bridge/export';
import { compileFilter } from '@/lib/filter/filter';
import { tryParseJson } from '@/lib/json/text';
import { at } from '@/lib/json/value';
import { headerLine } from '@/lib/trace/header';
import { SecretFinder, type Secret } from '@/lib/trace/secret-finder';
import { SecretMasker, type MaskedSecret } from '@/lib/trace/secret-masker';
import { PRODUCT } from '@/proxy/package-info';
import { fingerprintDetector } from './fingerprints';
import type { Trace } from './trace';

const PIECE_LENGTH = 250_000;
/** Always exported. Otherwise rules would report early requests and undeclared capabilities. */
const HANDSHAKE_METHODS = ['initialize', 'notifications/initialized', 'server/discover'];

export interface TraceExport {
  /** The file's text. Each piece is made on demand, and may be empty. */
  pieces: Generator<string, undefined>;
  /** Complete once `pieces` is consumed. `masked` counts places. */
  summary: { events: number; masked: number; secrets: MaskedSecret[] };
}

/**
 * Exports the events of the rows that match the filter, and each run's start and handshake. Secrets
 * are first sought in every event, because one may be logged before, or without, the row that names it.
 */
export async function exportTrace(
  trace: Trace,
  choices: ExportChoices,
  { home, known }: { home: string; known: Secret[] },
): Promise<TraceExport> {
  const { patternDetector } = await import('./secret-patterns');
  const finder = new SecretFinder(known, [fingerprintDetector(home), patternDetector()]);
  const summary: TraceExport['summary'] = { events: 0, masked: 0, secrets: [] };
  const { filter } = choices;
  const included = filter.trim() === '' ? undefined : includedPositions(trace, filter);
  const { lineCount } = trace;

  function* pieces(): Generator<string, undefined> {
    yield `${headerLine(`${PRODUCT.name} ${PRODUCT.version}`, new Date())}\n`;
    for (const lines of batches(trace, lineCount)) {
      for (const line of lines) finder.read(line);
      yield '';
    }
    finder.readStreams();
    const masker = new SecretMasker(finder, choices);
    for (const lines of batches(trace, lineCount, included)) {
      summary.events += lines.length;
      yield lines.map((line) => `${masker.maskLine(line)}\n`).join('');
    }
    summary.secrets = masker.secrets;
    summary.masked = summary.secrets.reduce((sum, { masked }) => sum + masked, 0);
  }
  return { pieces: pieces(), summary };
}

function* batches(trace: Trace, lineCount: number, included?: Set<number>): Generator<string[]> {
  let lines: string[] = [];
  let length = 0;
  for (let position = 0; position < lineCount; position++) {
    if (included?.has(position) === false) continue;
    const line = trace.line(position).toString().trim();
    // This skips the header, and any line that was cut off.
    if (at(tryParseJson(line), 'seq') === undefined) continue;
    lines.push(line);
    length += line.length;
    if (length < PIECE_LENGTH) continue;
    yield lines;
    [lines, length] = [[], 0];
  }
  yield lines;
}

function includedPositions(trace: Trace, filter: string): Set<number> {
  const { rows } = trace.history;
  const matches = compileFilter(filter, trace);
  const positions = new Set<number>();
  /** By `seq`. A view's requests pair with their answers only after its opening. */
  const viewOpenings = new Map<number, number>();
  for (let index = 0; index < rows.length; index++) {
    if (rows.field(index, 'kind') === 'view') {
      const position = rows.field(index, 'event');
      const event = trace.event(position);
      if (event.kind === 'view-open') viewOpenings.set(event.seq, position);
      if ('view' in event && matches(index))
        positions.add(viewOpenings.get(event.view) ?? position);
    }
    const method = rows.field(index, 'method');
    const isStart = rows.field(index, 'kind') === 'lifecycle' && /started$/i.test(method);
    if (isStart || HANDSHAKE_METHODS.includes(method) || matches(index))
      for (const position of trace.history.eventsOf(index)) positions.add(position);
  }
  return positions;
}
