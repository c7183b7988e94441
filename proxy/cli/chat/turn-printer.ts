import { pauseMsFor } from '@/lib/chat/pace';
import type { Turn } from '@/lib/chat/state';
import { outputOfCall } from '@/lib/history/call-output';
import { localize, msg, t } from '@/lib/i18n/text';
import { oneLine, styled } from '@/lib/text/styled';
import { formatDuration } from '@/lib/text/units';
import { isAboutModel, type EventOf, type ModelEvent, type TraceEvent } from '@/lib/trace/events';
import type { Conversation } from '@/proxy/chat/conversation';
import { latestCallIfFailed } from '@/proxy/driver/failed-call';
import type { Trace } from '@/proxy/store/trace';
import type { ActivityPrinter } from '../activity-printer';
import { hasStatusLine, showStatus, tellLines } from '../terminal';
import { callLines, resultLines } from './call-lines';
import { LiveText } from './live-text';

/** Prints a conversation's turns as they are recorded. */
export class TurnPrinter {
  private turn: Turn | undefined;
  private reasoning = new LiveText('reasoning');
  private text = new LiveText('text');
  private shownCalls = 0;
  private nextChunkShownAt = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly conversation: Conversation,
    private readonly trace: Trace,
    private readonly activity: ActivityPrinter,
    private readonly options: { json?: boolean },
  ) {
    trace.on('append', this.onAppend);
  }

  /** Prints the calls of the latest turn up to this one. Each is printed once, as its time comes. */
  showCall(index: number): void {
    const calls = this.turn?.calls.slice(this.shownCalls, index + 1) ?? [];
    this.shownCalls += calls.length;
    tellLines(calls.flatMap(callLines));
  }

  stop(): void {
    this.trace.off('append', this.onAppend);
    clearTimeout(this.timer);
  }

  private readonly onAppend = (event: TraceEvent): void => {
    if (!isAboutModel(event)) return;
    const waitMs = event.kind === 'model-chunk' ? this.nextChunkShownAt - performance.now() : 0;
    if (waitMs < 1) this.show(event);
    else this.timer ??= setTimeout(this.show, waitMs, event);
  };

  private readonly show = (event: ModelEvent | EventOf<'chat'>): void => {
    clearTimeout(this.timer);
    this.timer = undefined;
    const { transcript } = this.conversation;
    const [[, changed] = []] = transcript.changedSince(transcript.revision - 1);
    const turn = (this.turn = changed?.kind === 'turn' ? changed : this.turn);
    if (!turn) return;
    this.nextChunkShownAt = performance.now() + pauseMsFor(turn);
    // A traceback may have come after its call's result, because stderr is another pipe.
    if (event.kind === 'model-end') this.showExceptions();
    if (event.kind === 'model-request') this.begin();
    else if (event.kind !== 'chat') this.stream(turn, event.kind === 'model-end');
    else if (event.phase === 'result') this.showResult(turn, event.index);
    else if (event.phase === 'end' && event.reason === 'calls') this.showCall(Infinity);
    else if (event.phase === 'retry') {
      const wait = msg`Trying again in ${formatDuration(event.delayMs)}.`;
      tellLines([[styled('yellow', localize(`${oneLine(turn.diagnosis?.cause ?? '')} ${wait}`))]]);
    }
  };

  private begin(): void {
    [this.reasoning, this.text] = [new LiveText('reasoning'), new LiveText('text')];
    this.shownCalls = 0;
    if (hasStatusLine()) showStatus([styled('dim', t`Waiting for the model…`)]);
  }

  private stream({ reasoning, text }: Turn, isComplete: boolean): void {
    if (this.options.json) return;
    this.reasoning.update(reasoning, isComplete);
    if (isComplete || text.trim() !== '') this.reasoning.end();
    this.text.update(text, isComplete);
    if (isComplete) this.text.end();
  }

  private showExceptions(): void {
    const call = latestCallIfFailed(this.trace);
    if (call) this.activity.printExceptions(outputOfCall(this.trace, call).exceptions);
  }

  private showResult({ calls }: Turn, index: number): void {
    const { trace } = this;
    const result = calls[index]?.result;
    if (!result) return;
    this.showExceptions();
    this.activity.pause();
    this.showCall(index);
    const row =
      result.frame === undefined ? undefined : trace.history.row(trace.rowAt(result.frame));
    tellLines(resultLines(result, row?.duration));
  }
}
