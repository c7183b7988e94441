import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerSpec } from '@/lib/target/spec';
import type { Recorder } from './recorder';

/** What a run lends to the code that reaches its server. */
export interface RunContext {
  spec: ServerSpec;
  recorder: Recorder;
  /** Fires when the run has ended. */
  signal: AbortSignal;
  /** Ends the run, because the server is gone or cannot be read. */
  fail: (diagnosis: Diagnosis) => void;
}
