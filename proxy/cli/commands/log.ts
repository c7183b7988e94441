import { setTimeout as delay } from 'node:timers/promises';
import type { Command } from 'commander';
import { InputError } from '@/lib/errors';
import { parseFilter } from '@/lib/filter/parse-filter';
import { msg, t } from '@/lib/i18n/text';
import { stateFolder } from '@/proxy/store/state-folder';
import type { Trace } from '@/proxy/store/trace';
import { tapPaths } from '@/proxy/store/trace-listing';
import { EXIT } from '../exit-codes';
import type { ExportFlags } from '../export-to-file';
import { defineHelp } from '../help';
import { usageError } from '../invocation';
import { traceToRead } from '../open-trace';
import {
  printAll,
  printAsItGrows,
  rowPrinter,
  type RowNotes,
  type RowOptions,
} from '../print-rows';
import { collect } from '../server-options';
import { onStopSignal } from '../stop-signals';
import { isOutputClosed, tell } from '../terminal';

const NEW_TAP_POLL_MS = 200;

interface LogFlags extends RowOptions, ExportFlags {
  follow?: boolean;
  with?: string[];
}

export function define(command: Command): void {
  command
    .option('--filter <expression>', msg`only the rows that match, in History's filter syntax`, '')
    .option('-f, --follow', msg`keep printing as the trace grows`)
    .option('--json', msg`print the rows' events in the trace's format, one per line`)
    .option(
      '--with <file>',
      msg`a server tap's trace to show with a model tap's; repeatable`,
      collect,
    )
    .optionsGroup(msg`Export options:`)
    .option('--export <file>', msg`write the rows to a new trace, with secrets masked`)
    .option('--list-secrets', msg`print the values that --export masks, and why`)
    .option('--mask <value>', msg`mask this value too; repeatable`, collect)
    .option('--unmask <value>', msg`do not mask this value; repeatable`, collect);
  defineHelp(command, {
    examples: [
      '--follow',
      'host.jsonl --filter "method:tools/call -status:ok"',
      'model.jsonl --with server.jsonl',
      'host.jsonl --list-secrets',
      'host.jsonl --export shared.jsonl --mask acme-corp',
    ],
  });
}

export async function run(command: Command, argv: string[]): Promise<number> {
  const [given, ...excess] = command.parse(argv, { from: 'user' }).args;
  const flags = command.opts<LogFlags>();
  if (excess.length > 0)
    throw usageError(command, msg`Name one trace, and put a filter in quotes after --filter.`);
  if (flags.export !== undefined && (flags.follow || flags.json))
    throw new InputError(
      msg`--export writes a file, and cannot be combined with --follow or --json.`,
    );
  if (flags.listSecrets && (flags.follow || flags.json))
    throw new InputError(msg`--list-secrets cannot be combined with --follow or --json.`);
  const isExport = flags.export !== undefined || flags.listSecrets;
  if (!isExport && (flags.mask ?? flags.unmask))
    throw new InputError(
      msg`--mask and --unmask change an export. Add --export or --list-secrets.`,
    );
  if (flags.with && (isExport || given === undefined))
    throw new InputError(
      isExport
        ? msg`--with cannot be combined with --export or --list-secrets. Export each trace by itself.`
        : msg`--with needs a model tap's trace before it, as in: log model.jsonl --with server.jsonl`,
    );
  parseFilter(flags.filter);
  const taps = given === undefined ? await tapPaths(stateFolder()) : undefined;
  const path = given ?? taps?.at(-1);
  if (flags.follow) return follow(path, flags, taps && new Set(taps));
  if (path === undefined)
    throw usageError(command, msg`No tap has been recorded yet. Name a trace.`);
  const trace = read(path, given === undefined);
  if (isExport) await (await import('../export-to-file')).exportToFile(trace, flags);
  else await printAll(trace, rowPrinter(trace, flags, await notesOn(trace, flags)));
  return EXIT.ok;
}

function read(path: string, announcesPath: boolean): Trace {
  if (announcesPath) tell(t`Reading ${path}`);
  return traceToRead(path);
}

async function notesOn(trace: Trace, flags: LogFlags): Promise<RowNotes | undefined> {
  const { start } = trace.history.model;
  if (!flags.with && start && !start.tap) return undefined;
  return (await import('../timeline-notes')).timelineNotes(trace, flags.with ?? []);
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
    const trace = read(path, followsNewTaps);
    const work = notesOn(trace, flags)
      .then((notes) => printAsItGrows(trace, flags, stop.signal, followsNewTaps, notes))
      .finally(() => following.delete(work));
    following.add(work);
  };
  if (first === undefined) tell(t`Waiting for a tap…`);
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
