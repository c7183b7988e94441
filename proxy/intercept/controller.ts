import { compileMessageFilter, type PassingMessage } from '@/lib/filter/message-filter';
import type { Decision, HeldMessage, InterceptRule } from '@/lib/intercept/schemas';

export interface ActiveRule extends InterceptRule {
  matches: (message: PassingMessage) => boolean;
}

/** Who sets the rules and decides about held messages: an inspector, in this process or another. */
export interface Controller {
  /** Empty while no page is open. */
  readonly rules: readonly ActiveRule[];
  /**
   * Shows the user a message. `decide` is called later, at most once, and at the latest when the page goes away.
   * Returns a function that takes the message back.
   */
  hold(message: HeldMessage, decide: (decision: Decision) => void): () => void;
}

export function activate(rule: InterceptRule): ActiveRule {
  return { ...rule, matches: compileMessageFilter(rule.filter, rule.side) };
}
