import type { Diagnosis } from '@/lib/diagnosis';
import type { ClientContext } from '@/proxy/client/context';
import type { Authorizer } from '@/proxy/oauth/authorizer';

/** What a run gives to the code that reaches its server. */
export interface RunContext extends ClientContext {
  authorizer: Authorizer;
  /** Ends the run, because the server is gone or cannot be read. */
  fail: (diagnosis: Diagnosis, options?: { isWorthReopening: boolean }) => void;
}
