import type { Diagnosis } from '@/lib/diagnosis';
import type { ServerSpec } from '@/lib/target/spec';
import type { Questions } from './questions';
import type { Requests } from './requests';

/** What the client needs during one run. */
export interface ClientContext {
  /** The settings as they were when the run began. */
  spec: ServerSpec;
  /** The settings as they are now, since the user may change some while connected. */
  currentSpec: () => ServerSpec;
  questions: Questions;
  requests: Requests;
  /** Fires when the run has ended. */
  signal: AbortSignal;
  /** The handshake fills this in, so that a start which times out or fails can be explained. */
  opening: {
    awaitedMethod?: string;
    /** Why the first attempt failed, while another is under way. */
    firstFailure?: Diagnosis;
  };
}
