import * as z from 'zod';
import {
  decisionSchema,
  interceptRuleSchema,
  type HeldMessage,
  type InterceptRule,
} from '@/lib/intercept/schemas';

const withId = z.object({ id: z.int() });

export const INTERCEPT_OPERATIONS = {
  /** Starts to listen for taps, unless the inspector does already. */
  findTaps: z.object({}),
  /** With an `id`, replaces that rule. */
  saveInterceptRule: z.object({ id: z.int().optional(), rule: interceptRuleSchema }),
  switchInterceptRule: withId.extend({ isOn: z.boolean() }),
  removeInterceptRule: withId,
  /** Switches every rule off, and passes every held message. */
  stopIntercepting: z.object({}),
  heldText: withId,
  settleHeld: withId.extend({ decision: decisionSchema }),
};

export interface InterceptOutputs {
  findTaps: undefined;
  saveInterceptRule: undefined;
  switchInterceptRule: undefined;
  removeInterceptRule: undefined;
  stopIntercepting: undefined;
  /** Null if the message is no longer held. */
  heldText: string | null;
  /** False if the message was no longer held. */
  settleHeld: boolean;
}

export interface ListedRule extends InterceptRule {
  id: number;
  isOn: boolean;
}

export interface ListedMessage extends Omit<HeldMessage, 'raw'> {
  id: number;
  /** The command or URL of the tap that holds it. Undefined for a call of Chat's. */
  tap?: string;
  /** Milliseconds since 1970. */
  since: number;
  bytes: number;
}

export interface InterceptState {
  /** In the order in which they are tried. */
  rules: ListedRule[];
  /** Oldest first. */
  held: ListedMessage[];
  /** The command or URL of each connected tap. */
  taps: string[];
  /** Why taps cannot connect. */
  fault?: string;
}
