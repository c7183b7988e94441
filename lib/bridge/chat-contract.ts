import * as z from 'zod';
import type { ConversationIndex } from '@/lib/chat/model-rows';
import type { ChatItem, EndReason } from '@/lib/chat/state';
import { MAX_STEPS } from '@/lib/limits';
import { modelChoiceSchema } from '@/lib/model/choice';
import type { Row } from '@/lib/session/rows';
import { partSchema } from '@/lib/trace/format';
import { onConnection } from './inputs';

const seq = z.int().min(0);
const onConversation = onConnection.extend({ conversation: seq });
/** A call that a model asks for: the `seq` of the request to the model, and its place in the reply. */
const callPlace = z.object({ request: seq, index: seq });

const chatSetup = z.object({
  model: modelChoiceSchema,
  /** The connections whose tools are offered, each with the names of the tools to leave out. */
  servers: z.array(onConnection.extend({ without: z.array(z.string()) })),
  system: z.string(),
  maxSteps: z.int().min(1).max(MAX_STEPS),
});

export const CHAT_OPERATIONS = {
  conversations: onConnection,
  /** With `known`, the reply waits for a change, so that a token is not held back for a batch. */
  conversation: onConversation.extend({
    known: z.object({ revision: seq, status: z.string() }).optional(),
  }),
  /** Without `conversation`, it begins one. `replaces` is the `seq` of an earlier message. */
  say: onConnection.extend({
    conversation: seq.optional(),
    parts: z.array(partSchema).min(1),
    replaces: seq.optional(),
    setup: chatSetup,
  }),
  /** Lets the model go on after a failure, or after the limit on steps. */
  resumeChat: onConversation.extend({ setup: chatSetup }),
  stopChat: onConversation,
  /** `edited` is JSON text, which is sent in place of the model's arguments. */
  decideCall: onConversation.extend({
    call: callPlace,
    decision: z.union([z.enum(['allow', 'always', 'deny']), z.object({ edited: z.string() })]),
  }),
  allowedTools: onConnection,
  setToolAllowed: onConnection.extend({ name: z.string(), isAllowed: z.boolean() }),
  rowOfEvent: onConnection.extend({ seq }),
};

export interface ChatOutputs {
  /** Oldest first. */
  conversations: ConversationSummary[];
  conversation: ConversationUpdate;
  /** The conversation's id. */
  say: number;
  resumeChat: undefined;
  stopChat: undefined;
  decideCall: undefined;
  /** The names of the connection's tools that a model may call without asking. */
  allowedTools: string[];
  setToolAllowed: undefined;
  /** Null if the trace lacks the event, as a filtered export may. */
  rowOfEvent: Row | null;
}

export type ChatSetup = z.infer<typeof chatSetup>;
export type CallPlace = z.infer<typeof callPlace>;
export type ConversationSummary = Omit<ConversationIndex, 'positions'>;

/** What no trace holds about a conversation. */
export interface ChatStatus {
  /** Whether the trace may still grow. */
  isLive: boolean;
  /** Whether the page's chat is at work on a message, and can be stopped. */
  isWorking: boolean;
  /** The call that waits for the user's decision, or else is being run. */
  call?: CallPlace & { needsDecision: boolean };
  /** Whether one of the servers has restarted since the model was last asked. */
  hasRestarted: boolean;
}

export interface ConversationUpdate {
  revision: number;
  length: number;
  /** The items that have changed since the known revision, each with its place. */
  changed: [place: number, item: ChatItem][];
  ending: EndReason | undefined;
  status: ChatStatus;
}
