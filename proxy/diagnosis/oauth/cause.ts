import type { Challenge } from '@/proxy/http/challenge';
import type { HttpExchange } from '@/proxy/http/exchange';
import type { FlowStep, StepId } from './steps';

/** A fault in a flow that we found ourselves, so that its message is ours and not the SDK's. */
export class FlowError extends Error {}

/** What is known of a sign-in or a renewal that failed. */
export interface FailedFlow {
  serverUrl: string;
  challenge: Challenge;
  steps: FlowStep[];
  last: HttpExchange | undefined;
  omitsResource: boolean;
  /** The message of the error that ended the flow. */
  message: string;
  /** The body of the last response, if that was a refusal. */
  refusal: string;
}

interface Explanation {
  /** The step that failed. Defaults to the last step. */
  step?: StepId;
  /** A sentence to follow the name of the step. */
  cause?: string;
  /** Defaults to the flow's `message` and `refusal`. */
  evidence?: string[];
  fix: string;
}

/** One cause of a failed flow. Returns undefined if the evidence does not fit. */
export type OAuthCause = (flow: FailedFlow) => Explanation | undefined;

export function wasFound({ steps }: FailedFlow, id: StepId): boolean {
  return steps.some((step) => step.id === id && step.ok);
}
