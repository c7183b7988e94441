import { msg } from '@/lib/i18n/text';
import type { HttpCause } from '../cause';

/** An expired token is normal, so the failed renewal is reported as the cause. */
export const failedRenewal: HttpCause = ({ renewalFailure, status = 0 }) =>
  renewalFailure && {
    cause: msg`The server needs a new token (HTTP ${status}), but the token could not be renewed. ${renewalFailure.cause}`,
    fix: renewalFailure.fix,
  };
