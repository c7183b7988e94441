import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { FRAME_LIMIT } from '@/lib/limits';
import type { EventBody } from '@/lib/trace/events';
import type { EventSink } from '@/proxy/pipeline/pipeline';
import type { Appended } from '@/proxy/store/trace';
import type { TraceFile } from '@/proxy/store/trace-file';

/** A tap's trace. A failure to write is reported once, and ends the recording but not the traffic. */
export class TapLog implements EventSink {
  private file: TraceFile | undefined;
  private isFlushDue = false;
  private lastSeq = 0;
  private readonly warnings = new Set<string>();

  constructor(
    open: () => TraceFile,
    private readonly warn: (message: string) => void,
  ) {
    this.guarded(() => (this.file = open()));
  }

  get path(): string | undefined {
    return this.file?.path;
  }

  beginRun(): number {
    return this.file?.beginRun() ?? 0;
  }

  append(run: number, body: EventBody): Appended {
    if (!this.isFlushDue)
      setImmediate(() => {
        this.flush();
      });
    this.isFlushDue = true;
    const { event, position = 0 } = this.guarded(() => this.file?.append(run, body)) ?? {};
    // Steps tell requests apart by `seq`, so the count goes on after the recording has ended.
    this.lastSeq = event?.seq ?? this.lastSeq + 1;
    return { seq: this.lastSeq, position, rows: [] };
  }

  flush(): void {
    this.isFlushDue = false;
    const lines = this.file?.lines;
    lines?.flush();
    if (lines?.fault !== undefined) this.giveUp(lines.fault);
  }

  warnOfOverlong(): void {
    this.warnOnce(msg`A message over ${FRAME_LIMIT} was passed on, but not recorded.`);
  }

  warnOnce(message: string): void {
    if (!this.warnings.has(message)) this.warn(message);
    this.warnings.add(message);
  }

  private guarded<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.giveUp(error);
      return undefined;
    }
  }

  private giveUp(error: unknown): void {
    const { file } = this;
    this.file = undefined;
    file?.lines.close();
    this.warn(
      file
        ? msg`The traffic goes on, but is not recorded. Cannot write to ${file.path} (${messageOf(error)}).`
        : msg`The traffic goes on, but is not recorded. ${messageOf(error)}`,
    );
  }
}
