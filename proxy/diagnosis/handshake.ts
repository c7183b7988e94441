import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { diagnoseErrorResponse } from '@/lib/protocol/message';

export function diagnoseRefusedHandshake(method: string, error: Json = null): Diagnosis {
  const fix = msg`Its reason is above. If it refuses the protocol version, choose another version, or auto (--protocol).`;
  return diagnoseErrorResponse(method, error, fix);
}

/** When a fallback fails too, keeps the first cause and adds the later failure as evidence. */
export function withFirstFailure(first: Diagnosis | undefined, later: Diagnosis): Diagnosis {
  if (!first || first.cause === later.cause) return later;
  return {
    ...first,
    evidence: [...first.evidence, later.cause, ...later.evidence],
    ownEvidence: [...(first.ownEvidence ?? []), later.cause, ...(later.ownEvidence ?? [])],
  };
}
