import type { History } from '@/lib/history/history';
import type { CallState } from '@/lib/session/state';
import type { Call } from '@/proxy/client/call';

const REMEMBERED_CALLS = 100;

/** The user's calls, by what they were about, so that any tab can find a tool's runs again. */
export class Calls {
  private readonly bySubject = new Map<string, Call[]>();

  constructor(private readonly history: History) {}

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
              first: this.history.row(firstRow),
              last: this.history.row(lastRow),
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
