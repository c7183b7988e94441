import { closeSync, openSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError, messageOf } from '@/lib/errors';
import { compileFilter, parseFilter } from '@/lib/filter/filter';
import { inertJson } from '@/lib/json/text';
import { excerpt } from '@/lib/text/plain';
import type { Line } from '@/lib/text/styled';
import { formatCount } from '@/lib/text/units';
import { rowLine } from '@/lib/trace/row-line';
import { eventsOf } from '@/lib/trace/rows';
import { exportTrace } from '@/proxy/store/export-trace';
import { followTrace } from '@/proxy/store/follow-trace';
import { knownSecrets } from '@/proxy/store/known-secrets';
import { PRIVATE_FILE, stateFolder } from '@/proxy/store/state-folder';
import type { Trace } from '@/proxy/store/trace';
import { newestTap } from '@/proxy/store/trace-listing';
import { EXIT } from '../exit-codes';
import { addExamples, usageOf } from '../invocation';
import { traceToRead } from '../open-trace';
import { onStopSignal } from '../stop-signals';
import { flushed, isOutputClosed, print, tell } from '../terminal';

const LINE_LENGTH = 2000;
const ROWS_AT_A_TIME = 1000;

interface LogFlags {
  filter: string;
  follow?: boolean;
  json?: boolean;
  export?: string;
}

export function define(command: Command): void {
  command
    .option(
      '--filter <expression>',
      "only the rows that match, in the words of History's filter",
      '',
    )
    .option('-f, --follow', 'go on printing as the trace grows')
    .option('--json', "print the rows' events as they are recorded, one to a line")
    .option('--export <file>', 'write them to a new trace, with known secrets masked');
  addExamples(command, [
    '--follow',
    'host.jsonl --filter "method:tools/call -status:ok"',
    'host.jsonl --export shared.jsonl',
  ]);
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const [given, ...excess] = command.parse(argv, { from: 'user' }).args;
  const flags = command.opts<LogFlags>();
  if (excess.length > 0)
    throw new InputError(
      `Name one trace, and put a filter in quotes after --filter.\n${usageOf(command)}`,
    );
  if (flags.export !== undefined && (flags.follow || flags.json))
    throw new InputError('--export writes a file, and goes with neither --follow nor --json.');
  parseFilter(flags.filter);
  const path = given ?? (await newestTap(stateFolder()));
  if (path === undefined)
    throw new InputError(`No tap has been recorded yet. Name a trace.\n${usageOf(command)}`);
  const [trace] = traceToRead(path, () => undefined);

  if (flags.export !== undefined) {
    save(trace, flags.filter, flags.export);
    return EXIT.ok;
  }
  const printRows = rowPrinter(trace, flags);
  for (
    let start = 0;
    start < trace.history.rows.length && !isOutputClosed();
    start += ROWS_AT_A_TIME
  ) {
    const length = Math.min(ROWS_AT_A_TIME, trace.history.rows.length - start);
    printRows(Array.from({ length }, (_, offset) => start + offset));
    await flushed();
  }
  if (flags.follow) await follow(trace, printRows);
  return EXIT.ok;
}

/** A request that was printed as pending is printed again once it is settled. */
async function follow(trace: Trace, printRows: (rows: number[]) => void): Promise<void> {
  const { rows } = trace.history;
  const stop = new AbortController();
  onStopSignal(() => {
    stop.abort();
  });
  let [rowsSeen, changesSeen] = [rows.length, rows.changed.length];
  await followTrace(trace, stop.signal, () => {
    const touched = new Set<number>();
    while (changesSeen < rows.changed.length) touched.add(rows.changed.get(changesSeen++));
    while (rowsSeen < rows.length) touched.add(rowsSeen++);
    printRows([...touched].sort((a, b) => a - b));
    if (isOutputClosed()) stop.abort();
  });
}

function rowPrinter(trace: Trace, { filter, json }: LogFlags): (rows: number[]) => void {
  const matches = compileFilter(filter, trace);
  const printed = new Set<number>();
  const linesOf = (index: number): Line[] => {
    const row = trace.history.row(index);
    if (json) {
      const fresh = eventsOf(row).filter((position) => !printed.has(position));
      for (const position of fresh) printed.add(position);
      return fresh.map((position) => [inertJson(trace.line(position).toString().trim())]);
    }
    const event =
      row.kind === 'stderr' || row.kind === 'stdout' ? trace.event(row.event) : undefined;
    return [rowLine(row, event && 'raw' in event ? excerpt(event.raw, LINE_LENGTH) : undefined)];
  };
  return (rows) => {
    print(rows.filter(matches).flatMap(linesOf));
  };
}

function save(trace: Trace, filter: string, path: string): void {
  const exporting = exportTrace(trace, filter, knownSecrets(stateFolder()));
  try {
    const file = openSync(path, 'wx', PRIVATE_FILE);
    for (const text of exporting.pieces) writeFileSync(file, text);
    closeSync(file);
  } catch (error) {
    throw new InputError(
      `Cannot write to ${path} (${messageOf(error)}). Name a new file, in a folder that exists.`,
    );
  }
  const { events, masked } = exporting.counts;
  tell(
    `Wrote ${formatCount(events, 'event')} to ${path}, with ${formatCount(masked, 'secret')} masked. Read it before you share it.`,
  );
}
