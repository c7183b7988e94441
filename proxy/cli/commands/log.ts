import { closeSync, openSync, writeFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import type { Command } from 'commander';
import { InputError, messageOf } from '@/lib/errors';
import { parseFilter } from '@/lib/filter/filter';
import { formatCount } from '@/lib/text/units';
import { knownSecrets } from '@/proxy/configs/known-secrets';
import { exportTrace } from '@/proxy/store/export-trace';
import { PRIVATE_FILE, stateFolder } from '@/proxy/store/state-folder';
import type { Trace } from '@/proxy/store/trace';
import { tapPaths } from '@/proxy/store/trace-listing';
import { EXIT } from '../exit-codes';
import { addExamples, usageOf } from '../invocation';
import { traceToRead } from '../open-trace';
import { printAll, printAsItGrows, rowPrinter, type RowOptions } from '../print-rows';
import { onStopSignal } from '../stop-signals';
import { isOutputClosed, tell } from '../terminal';

const NEW_TAP_POLL_MS = 200;

interface LogFlags extends RowOptions {
  follow?: boolean;
  export?: string;
}

export function define(command: Command): void {
  command
    .option('--filter <expression>', "only the rows that match, in History's filter syntax", '')
    .option('-f, --follow', 'keep printing as the trace grows')
    .option('--json', "print the rows' events in the trace's format, one per line")
    .option('--export <file>', 'write the rows to a new trace, with known secrets masked');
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
    throw new InputError('--export writes a file, and cannot be combined with --follow or --json.');
  parseFilter(flags.filter);
  const taps = given === undefined ? await tapPaths(stateFolder()) : undefined;
  const path = given ?? taps?.at(-1);
  if (flags.follow) return follow(path, flags, taps && new Set(taps));
  if (path === undefined)
    throw new InputError(`No tap has been recorded yet. Name a trace.\n${usageOf(command)}`);
  const trace = read(path, given === undefined);
  if (flags.export === undefined) await printAll(trace, rowPrinter(trace, flags));
  else save(trace, flags.filter, flags.export);
  return EXIT.ok;
}

function read(path: string, announcesPath: boolean): Trace {
  if (announcesPath) tell(`Reading ${path}`);
  return traceToRead(path);
}

/** Each start of a tap makes a new trace, so new traces are followed too unless one was named. */
async function follow(
  first: string | undefined,
  flags: LogFlags,
  seen: Set<string> | undefined,
): Promise<number> {
  const stop = new AbortController();
  onStopSignal(() => {
    stop.abort();
  });
  const followsNewTaps = seen !== undefined;
  const following = new Set<Promise<void>>();
  const begin = (path: string): void => {
    const work = printAsItGrows(
      read(path, followsNewTaps),
      flags,
      stop.signal,
      followsNewTaps,
    ).finally(() => following.delete(work));
    following.add(work);
  };
  if (first === undefined) tell('Waiting for a tap…');
  else begin(first);
  while (!stop.signal.aborted && !isOutputClosed()) {
    await Promise.race([delay(NEW_TAP_POLL_MS), ...following]);
    for (const path of followsNewTaps ? await tapPaths(stateFolder()) : []) {
      if (!seen?.has(path)) begin(path);
      seen?.add(path);
    }
  }
  stop.abort();
  return EXIT.ok;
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
