import { msg } from '@/lib/i18n/text';
import { diagnoseHttp } from '../http';
import { evidenceOf } from '../http/evidence';
import type { OAuthCause } from './cause';
import { STEPS } from './steps';

/** The endpoint was down or broken, so our client and token may still be valid. */
export const endpointFailed: OAuthCause = ({ last, steps }) => {
  const step = steps.at(-1);
  if (!last || step?.row !== last.row) return undefined;
  if (last.error) return diagnoseHttp(last);
  const { status = 0 } = last;
  if (status < 500 && status !== 429) return undefined;
  const isRefresh = step?.title === STEPS.refresh;
  const endpoint =
    isRefresh || step?.title === STEPS.token ? msg`The token endpoint` : msg`The endpoint`;
  return {
    cause: `${endpoint} ${status === 429 ? msg`is limiting requests` : 'failed'} (HTTP ${status}).`,
    evidence: evidenceOf([last]),
    fix: msg`Look in the log of ${new URL(last.url).host}, and try again once it works.${isRefresh ? ` ${msg`The refresh token is kept, so no new sign-in is needed.`}` : ''}`,
  };
};
