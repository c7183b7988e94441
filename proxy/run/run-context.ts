import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerSpec } from '@/lib/target/spec';
import type { Questions } from '@/proxy/client/questions';
import type { Authorizer } from '@/proxy/oauth/authorizer';
import type { Recorder } from '@/proxy/pipeline/recorder';

/** What a connection lends to each of its runs. */
export interface ClientSide {
  /** With the settings as they are now. */
  spec: () => ServerSpec;
  questions: Questions;
  authorizer: Authorizer;
}

/** What a run lends to the code that reaches its server. */
export interface RunContext {
  spec: ServerSpec;
  side: ClientSide;
  recorder: Recorder;
  /** Fires when the run has ended. */
  signal: AbortSignal;
  /** Ends the run, because the server is gone or cannot be read. */
  fail: (diagnosis: Diagnosis, options?: { isWorthReopening: boolean }) => void;
}
