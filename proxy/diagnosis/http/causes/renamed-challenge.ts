import { msg } from '@/lib/i18n/text';
import { renamedChallengeIn, RESTORE_CHALLENGE } from '@/proxy/http/challenge';
import type { HttpCause } from '../cause';

export const renamedChallenge: HttpCause = ({ status, headers }) => {
  const header = status === 401 && headers && renamedChallengeIn(headers);
  if (!header) return undefined;
  return {
    cause: msg`The server needs authorization (HTTP 401), but a gateway has renamed its WWW-Authenticate header to ${header}, where clients do not look.`,
    fix: RESTORE_CHALLENGE,
  };
};
