import type { Diagnosis } from '@/lib/diagnosis';
import type { ResponseReader } from '@/lib/model/response-reader';
import { excerpt } from '@/lib/text/plain';
import type { EventOf } from '@/lib/trace/events';

const EVIDENCE_LENGTH = 600;

export interface ModelFailure {
  diagnosis: Diagnosis;
  /** Set if the same request may succeed later. `afterMs` is the wait that the provider asked for. */
  retry?: { afterMs: number | undefined };
}

/** An exchange that has ended. */
export interface EndedExchange {
  request: Omit<EventOf<'model-request'>, 'raw'>;
  response: EventOf<'model-response'> | undefined;
  ending: EventOf<'model-end'> | undefined;
  reader: ResponseReader | undefined;
}

/** Why an exchange brought no usable reply, if it did not. */
export function failureOf({ response, ending, reader }: EndedExchange): ModelFailure | undefined {
  if (ending?.diagnosis) return { diagnosis: ending.diagnosis };
  const status = response?.status ?? 0;
  const { error, finish = reader?.isDone ? 'done' : undefined } = reader?.reply ?? {};
  const isWhole = !error && (finish === 'done' || finish === 'length') && !reader?.unreadable;
  if (status < 300 && (isWhole || !reader)) return undefined;
  const diagnosis = {
    cause: 'The provider gave no usable reply, and the cause is unknown.',
    evidence: [`HTTP ${status}`, excerpt(reader?.start ?? '', EVIDENCE_LENGTH)],
    fix: 'Open the exact response to see what the provider said.',
  };
  return status === 429 || status >= 500
    ? { diagnosis, retry: { afterMs: undefined } }
    : { diagnosis };
}
