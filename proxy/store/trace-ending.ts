import type { TraceEvent } from '@/lib/trace/events';

/** Follows the lines of a trace as they are read, to tell whether the file is cut off. */
export class TraceEnding {
  private readonly openRuns = new Set<number>();
  private lastRun = 0;
  private isLastLineDamaged = false;

  /** The file stops in the middle of a line, or before the run of its last event has ended. */
  get cutOff(): 'line' | 'run' | undefined {
    if (this.isLastLineDamaged) return 'line';
    return this.openRuns.has(this.lastRun) ? 'run' : undefined;
  }

  add(event: TraceEvent): void {
    this.isLastLineDamaged = false;
    this.lastRun = event.run;
    if (event.kind !== 'lifecycle') return;
    if (event.phase === 'start') this.openRuns.add(event.run);
    if (event.phase === 'end') this.openRuns.delete(event.run);
  }

  addDamagedLine(): void {
    this.isLastLineDamaged = true;
  }
}
