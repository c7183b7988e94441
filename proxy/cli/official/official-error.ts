import type { Failure } from '@/proxy/driver/failure';
import { EXIT } from '../exit-codes';

export const EXIT_CODES = {
  error: EXIT.error,
  skills_unsupported: EXIT.error,
  no_app: 2,
  auth_required: EXIT.authorization,
  unreachable: EXIT.unreachable,
  tool_not_found: EXIT.tool,
  tool_is_error: EXIT.tool,
  schema_unportable: EXIT.failedCheck,
  skills_nonconformant: 7,
  skills_incomplete: 8,
  skills_unverifiable: 9,
};

/** A failure with the official Inspector's error code, printed as the last line of stderr. */
export class OfficialError extends Error {
  constructor(
    readonly code: keyof typeof EXIT_CODES,
    message: string,
  ) {
    super(message);
  }
}

/** The official Inspector reports only network errors as unreachable, and not a failed process. */
export function toOfficialError({ kind, diagnosis, isNetworkError }: Failure): OfficialError {
  const { cause, evidence, fix } = diagnosis;
  const codes = {
    error: 'error',
    authorization: 'auth_required',
    tool: 'tool_not_found',
    unreachable: isNetworkError ? 'unreachable' : 'error',
  } as const;
  return new OfficialError(codes[kind], [cause, ...evidence, fix].join(' ').trim());
}
