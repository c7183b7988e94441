import { InputError } from '@/lib/errors';
import type { JsonObject } from '@/lib/json/value';
import type { Session } from './session';

const REMEMBERED_CALLS = 100;

interface Call {
  row?: number;
  cancellation: AbortController;
}

/** The user's calls, by what they were about, so that any tab can find a tool's runs again. */
export class Calls {
  private readonly bySubject = new Map<string, Call[]>();

  async make(
    session: Session,
    subject: string,
    method: string,
    params: JsonObject | undefined,
  ): Promise<void> {
    const call: Call = { cancellation: new AbortController() };
    this.bySubject.set(subject, [...this.of(subject), call].slice(-REMEMBERED_CALLS));
    const { diagnosis } = await session.request(method, params, {
      signal: call.cancellation.signal,
      onSent: (row) => (call.row = row),
    });
    if (call.row === undefined && diagnosis)
      throw new InputError([diagnosis.cause, ...diagnosis.evidence].join(' '));
  }

  cancel(subject: string): void {
    for (const call of this.of(subject)) call.cancellation.abort();
  }

  /** History rows, oldest first. */
  rows(subject: string): number[] {
    return this.of(subject).flatMap(({ row }) => row ?? []);
  }

  private of(subject: string): Call[] {
    return this.bySubject.get(subject) ?? [];
  }
}
