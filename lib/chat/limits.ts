import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { MAX_CALLS_IN_REPLY, MAX_MODEL_REQUEST_BYTES } from '@/lib/limits';
import type { Reply } from '@/lib/model/api';
import { formatInteger } from '@/lib/text/units';

// Each of these gives a diagnosis if one of our own conversations has passed a limit.

export function overlongRequest(bytes: number): Diagnosis | undefined {
  if (bytes <= MAX_MODEL_REQUEST_BYTES) return undefined;
  return {
    cause: msg`The request to the model was not sent, because the conversation has passed the limit of ${MAX_MODEL_REQUEST_BYTES / 2 ** 20} MiB.`,
    evidence: [],
    fix: msg`Start a new chat. Each request repeats all earlier results and images, so have the tools return less.`,
  };
}

export function tooManyCalls(reply: Reply | undefined): Diagnosis | undefined {
  if (!reply || reply.calls.length <= MAX_CALLS_IN_REPLY) return undefined;
  return {
    cause: msg`The model's reply has passed the limit of ${formatInteger(MAX_CALLS_IN_REPLY)} calls, and none of them was run.`,
    evidence: [],
    fix: msg`The model may be repeating itself. Try again, ask for less at a time, or choose another model.`,
  };
}
