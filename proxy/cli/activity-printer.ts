import type { Diagnosis } from '@/lib/diagnosis';
import { localize, t } from '@/lib/i18n/text';
import { numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { isLaunchNote } from '@/lib/problems/launch-note';
import { LOG_METHOD, logLine } from '@/lib/protocol/logs';
import { createdTask, readTask } from '@/lib/protocol/tasks';
import { RecentMap } from '@/lib/recent-map';
import type { CallRecord } from '@/lib/session/calls';
import { excerpt } from '@/lib/text/plain';
import { alignColumns, quotedLines, oneLine, styled } from '@/lib/text/styled';
import type { TraceEvent } from '@/lib/trace/events';
import { startsTraceback, type ShownException } from '@/lib/traceback/exceptions-in';
import { besideTracebacks, tracebackText } from '@/lib/traceback/traceback-text';
import type { Connection } from '@/proxy/connection/connection';
import { BannerTrimmer } from './banner';
import { clearStatus, hasStatusLine, showStatus, tell, tellLines } from './terminal';

const TICK_MS = 1000;
const LINE_LENGTH = 10_000;
const PROGRESS_LENGTH = 200;
const REMEMBERED_LINES = 200;
const MAX_HELD_LINES = 2000;

/** Prints a server's stderr, log messages and progress on our stderr. */
export class ActivityPrinter {
  private readonly printed = new RecentMap<string, true>(REMEMBERED_LINES);
  private readonly banner = new BannerTrimmer();
  /** The call whose exceptions have been printed. */
  private explained: CallRecord | undefined;
  /** When the wait for the server began. Undefined while nothing waits for it. */
  private started: number | undefined = performance.now();
  private readonly ticks = setInterval(() => {
    this.tick();
  }, TICK_MS);
  private progress: string | undefined;
  private printedProgress: string | undefined;
  /** The stderr since a traceback began. It waits a moment, to be folded if the call then fails. */
  private held: { lines: string[]; timer: NodeJS.Timeout } | undefined;

  constructor(private readonly connection: Connection) {
    connection.trace.on('append', this.onAppend);
  }

  /** Removes the evidence lines that have already been printed. */
  withoutPrintedLines(diagnosis: Diagnosis): Diagnosis {
    return { ...diagnosis, evidence: diagnosis.evidence.filter((line) => !this.printed.has(line)) };
  }

  /** Prints the exceptions of the latest call once, in place of their tracebacks. */
  printExceptions(exceptions: ShownException[]): void {
    const call = this.connection.trace.history.model.calls.latest;
    if (exceptions.length === 0 || call === this.explained) return;
    this.explained = call;
    this.release((lines) => besideTracebacks(lines, exceptions));
    const heading = styled('bold', t`The server logged this during the call:`);
    tellLines([[heading], ...quotedLines(tracebackText(exceptions, localize).join('\n'), '  ')]);
  }

  /** Shows no status or progress until `resume`. The server's output is still printed. */
  pause(): void {
    this.release();
    this.started = undefined;
    clearStatus();
  }

  resume(): void {
    this.started = performance.now();
    this.progress = this.printedProgress = undefined;
  }

  stop(): void {
    this.release();
    clearInterval(this.ticks);
    clearStatus();
    this.connection.trace.off('append', this.onAppend);
  }

  private readonly onAppend = (event: TraceEvent, messages: readonly JsonObject[]): void => {
    // A launch note is not the server's output, and is reported as a problem.
    if (event.kind === 'stderr' && !isLaunchNote(event.raw))
      this.onStderr(excerpt(event.raw, LINE_LENGTH));
    if (event.from !== 'server') return;
    for (const { method, params, result } of messages) {
      if (method === LOG_METHOD) this.printOutput(excerpt(logLine(params), LINE_LENGTH), 'log ');
      const progress =
        method === 'notifications/progress' ? describeProgress(params) : describeTask(result);
      if (progress === undefined) continue;
      const isFirst = this.progress === undefined;
      this.progress = oneLine(excerpt(progress, PROGRESS_LENGTH));
      if (isFirst || hasStatusLine()) this.tick();
    }
  };

  private onStderr(line: string): void {
    if (this.connection.trace.history.model.calls.latest) this.printOrHold(line);
    else this.printBeforeCalls(line);
  }

  private printBeforeCalls(line: string): void {
    this.printed.set(line, true);
    const words = this.banner.trim(line);
    if (words !== undefined) this.printOutput(words, 'stderr ');
  }

  private printOrHold(line: string): void {
    if (startsTraceback(line))
      this.held ??= {
        lines: [],
        timer: setTimeout(() => {
          this.release();
        }, TICK_MS),
      };
    if (!this.held) this.printOutput(line, 'stderr ');
    else if (this.held.lines.push(line) === MAX_HELD_LINES) this.release();
  }

  private release(choose = (lines: string[]) => lines): void {
    const { lines = [], timer } = this.held ?? {};
    clearTimeout(timer);
    this.held = undefined;
    for (const line of lines) this.printed.set(line, true);
    for (const line of choose(lines)) this.printOutput(line, 'stderr ');
  }

  private printOutput(text: string, source: string): void {
    this.printed.set(text, true);
    tellLines(quotedLines(text, source));
  }

  /** Updates the status line on a terminal. Elsewhere, prints the status only if it has changed. */
  private tick(): void {
    const { status, diagnosis, questions } = this.connection.state;
    if (questions.length > 0 || this.started === undefined) return;
    const statusText =
      this.progress ?? (status === 'Connecting' ? localize(diagnosis?.cause) : undefined);
    if (hasStatusLine()) {
      const seconds = Math.floor((performance.now() - this.started) / 1000);
      const row = [styled('dim', `${seconds} s`), statusText ?? t`Waiting for the server…`];
      showStatus(alignColumns([row], { width: process.stderr.columns - 1 }).flat());
    } else if (statusText !== undefined && statusText !== this.printedProgress) {
      tell((this.printedProgress = statusText));
    }
  }
}

function describeProgress(report: Json | undefined): string {
  const [done = 0, total, message] = [
    numberAt(report, 'progress'),
    numberAt(report, 'total'),
    stringAt(report, 'message'),
  ];
  const amount = total === undefined ? t`Progress: ${done}` : t`Progress: ${done} of ${total}`;
  return message ? `${amount}, ${message}` : amount;
}

function describeTask(result: Json | undefined): string | undefined {
  const task = createdTask(result) ?? readTask(result);
  if (!task) return undefined;
  const { status, message } = task;
  return message ? t`The task is ${status}: ${message}` : t`The task is ${status}`;
}
