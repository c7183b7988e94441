import { messageOf } from '@/lib/errors';
import { FRAME_LIMIT } from '@/lib/limits';
import type { EventBody } from '@/lib/trace/events';
import type { EventSink } from '@/proxy/pipeline/pipeline';
import type { Appended } from '@/proxy/store/trace';
import type { TraceFile } from '@/proxy/store/trace-file';

/** A tap's trace. A failure to write is reported once, and ends the recording but not the traffic. */
export class TapLog implements EventSink {
  private file: TraceFile | undefined;
  private isFlushDue = false;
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
    return { seq: event?.seq ?? 0, position, rows: [] };
  }

  flush(): void {
    this.isFlushDue = false;
    const lines = this.file?.lines;
    lines?.flush();
    if (lines?.fault !== undefined) this.giveUp(lines.fault);
  }

  warnOfOverlong(): void {
    this.warnOnce(`A message over ${FRAME_LIMIT} was passed on, but not recorded.`);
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
    const reason = file ? `Cannot write to ${file.path} (${messageOf(error)}).` : messageOf(error);
    this.warn(`The traffic goes on, but is not recorded. ${reason}`);
  }
}
