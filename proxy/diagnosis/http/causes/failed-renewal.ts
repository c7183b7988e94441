import type { HttpCause } from '../cause';

/** An expired token is normal. What went wrong is that no new one could be had. */
export const failedRenewal: HttpCause = ({ renewalFailure, status = 0 }) =>
  renewalFailure && {
    cause: `The server needs a new token (HTTP ${status}), and none could be had. ${renewalFailure.cause}`,
    fix: renewalFailure.fix,
  };
