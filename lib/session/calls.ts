import type { Json } from '@/lib/json/value';
import { subjectOf } from '@/lib/protocol/items';
import { itemAskedFor } from '@/lib/protocol/lists';
import type { CallState } from './state';

const REMEMBERED_CALLS = 100;

/** The subject of whatever the user sends by hand. */
export const CONSOLE_SUBJECT = 'console';

/** A call as the model keeps it: `first` and `last` are the indexes of its rows. */
export type CallRecord = Omit<CallState, 'first' | 'last'> & { first: number; last: number };

/** The subject of a request that names a tool, a resource or a prompt. */
export function subjectNamedBy(method: string, params: Json | undefined): string | undefined {
  const item = itemAskedFor(method, params);
  return item && subjectOf({ kind: item.kind, key: item.address });
}

/** The latest calls about each subject, so that any tab can find a tool's results again. */
export class CallsBySubject {
  private readonly calls = new Map<string, CallRecord[]>();
  /** The call that began last. */
  latest: CallRecord | undefined;

  get subjects(): string[] {
    return [...this.calls.keys()];
  }

  add(call: CallRecord): CallRecord {
    const calls = this.calls.get(call.subject);
    if (!calls) this.calls.set(call.subject, [call]);
    else if (calls.push(call) > REMEMBERED_CALLS) calls.shift();
    return (this.latest = call);
  }

  /** Oldest first. */
  about(subject: string): readonly CallRecord[] {
    return this.calls.get(subject) ?? [];
  }
}
