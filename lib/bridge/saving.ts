import type { ServerSpec } from '@/lib/target/spec';

/** A save that was refused, because it would lose something. Nothing was changed. */
export interface SaveQuestion {
  question: string;
  /** To go ahead, send this as `confirmed`. It holds only while the same things would be lost. */
  token: string;
}

export interface SavedOutcome {
  /** The entry as it was written. */
  spec: ServerSpec;
  /** The connection that has the saved settings, if one was given or opened. */
  connection: string | undefined;
}
