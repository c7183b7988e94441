import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import type { ResponseReader } from '@/lib/model/response-reader';
import { CAUSES } from './causes';
import { explainWith } from './causes/in-host';
import { evidenceOf, readRefusal, type EndedExchange } from './causes/refusal';
import { retryAfterMs } from './causes/retry-after';

export interface ModelFailure {
  diagnosis: Diagnosis;
  /** Set if the same request may succeed later. `afterMs` is the wait that the provider asked for. */
  retry?: { afterMs: number | undefined };
}

/** Why an exchange brought no usable reply, if it did not. `sent` is the request's body. */
export function failureOf(exchange: EndedExchange, sent: string): ModelFailure | undefined {
  const { response, ending, reader } = exchange;
  const isAccepted = response !== undefined && response.status < 300;
  // Once a stream has said that it is over, it does not matter how its connection ends.
  const lost = reader?.isDone ? undefined : ending?.diagnosis;
  // What the provider said before the connection ended explains more than the network's error.
  if (lost && (!response || (isAccepted && !reader?.reply.error)))
    return { diagnosis: lost, ...(ending?.transient && { retry: { afterMs: undefined } }) };
  if (isAccepted && (!reader || hasReply(reader))) return undefined;

  const refusal = readRefusal(exchange, sent);
  const known = CAUSES.map((cause) => explainWith(cause, refusal)).find(Boolean);
  const { mayPass, ...explanation } = known ?? {
    cause: msg`${refusal.provider} gave no usable reply, and the cause is unknown.`,
    fix: msg`Read its response, which is quoted here. History has the whole request and response.`,
  };
  return {
    diagnosis: { ...explanation, evidence: evidenceOf(refusal) },
    ...(mayPass && { retry: { afterMs: retryAfterMs(refusal) } }),
  };
}

function hasReply({ reply, isDone, unreadable }: ResponseReader): boolean {
  const { error, finish, text, calls } = reply;
  if (error || unreadable !== undefined) return false;
  if (finish) return finish === 'done' || finish === 'length';
  // Another API's stream may end with `[DONE]` too, and must not pass for an empty answer.
  return isDone && (text !== '' || calls.length > 0);
}
