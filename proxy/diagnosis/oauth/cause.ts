import type { AuthorizationStep } from '@/lib/bridge/authorization-state';
import type { Challenge } from '@/proxy/http/challenge';
import type { HttpExchange } from '@/proxy/http/exchange';

/** What is known of a sign-in or a renewal that failed. */
export interface FailedFlow {
  serverUrl: string;
  challenge: Challenge;
  steps: AuthorizationStep[];
  last: HttpExchange | undefined;
  omitsResource: boolean;
  /** The message of the error that ended the flow. */
  message: string;
  /** The body of the last response, if that was a refusal. */
  refusal: string;
}

interface Explanation {
  /** The step that failed. Defaults to the last step. */
  step?: string;
  /** A sentence to follow the name of the step. */
  cause?: string;
  /** Defaults to the flow's `message` and `refusal`. */
  evidence?: string[];
  fix: string;
}

/** One cause of a failed flow. Returns undefined if the evidence does not fit. */
export type OAuthCause = (flow: FailedFlow) => Explanation | undefined;

export function wasFound({ steps }: FailedFlow, title: string): boolean {
  return steps.some((step) => step.title === title && step.ok);
}
