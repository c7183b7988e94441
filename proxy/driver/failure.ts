import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';

/**
 * - `error`: the server answered, but not with what was asked for.
 * - `authorization`: it wants a credential, or another one.
 * - `unreachable`: it cannot be reached or started, has died, or did not answer in time.
 * - `tool`: the tool is not listed.
 */
export type FailureKind = 'error' | 'authorization' | 'unreachable' | 'tool';

/** Why a program did not get what it asked a server for. */
export class Failure extends DiagnosedError {
  constructor(
    readonly kind: FailureKind,
    diagnosis: Diagnosis,
    /** Whether the HTTP request got no response at all. */
    readonly isNetworkError = false,
  ) {
    super(diagnosis);
  }
}
