import type { CallState } from '@/lib/bridge/state';
import type { RowTable } from '@/lib/trace/rows';
import type { Call } from './call';

const REMEMBERED_CALLS = 100;

/** The user's calls, by what they were about, so that any tab can find a tool's runs again. */
export class Calls {
  private readonly bySubject = new Map<string, Call[]>();

  constructor(private readonly rows: RowTable) {}

  add(subject: string, call: Call): void {
    this.bySubject.set(subject, [...this.of(subject), call].slice(-REMEMBERED_CALLS));
  }

  cancel(subject: string): void {
    for (const call of this.of(subject)) if (call.phase === 'running') call.cancel();
  }

  /** Oldest first. */
  states(subject: string): CallState[] {
    return this.of(subject).flatMap(
      ({ firstRow, lastRow, phase, isRerun, progress, task, diagnosis }) =>
        firstRow === undefined || lastRow === undefined
          ? []
          : {
              first: this.rows.get(firstRow),
              last: this.rows.get(lastRow),
              phase,
              isRerun,
              progress,
              task,
              diagnosis,
            },
    );
  }

  private of(subject: string): Call[] {
    return this.bySubject.get(subject) ?? [];
  }
}
