import { msg } from '@/lib/i18n/text';
import { diagnoseHttp } from '../http';
import { evidenceOf } from '../http/evidence';
import type { OAuthCause } from './cause';

/** The endpoint was down or broken, so our client and token may still be valid. */
export const endpointFailed: OAuthCause = ({ last, steps }) => {
  const step = steps.at(-1);
  if (!last || step?.row !== last.row) return undefined;
  if (last.error) return diagnoseHttp(last);
  const { status = 0 } = last;
  if (status < 500 && status !== 429) return undefined;
  const isRefresh = step?.id === 'refresh';
  const endpoint = isRefresh || step?.id === 'token' ? msg`The token endpoint` : msg`The endpoint`;
  const readLog = msg`Look in the log of ${new URL(last.url).host}, and try again once it works.`;
  return {
    cause:
      status === 429
        ? msg`${endpoint} is limiting requests (HTTP 429).`
        : msg`${endpoint} failed (HTTP ${status}).`,
    evidence: evidenceOf([last]),
    fix: isRefresh
      ? msg`${readLog} The refresh token is kept, so no new sign-in is needed.`
      : readLog,
  };
};
