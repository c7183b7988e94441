import * as z from 'zod';
import type { Turn } from '@/lib/chat/state';
import type {
  HostConversationSummary,
  HostInput,
  HostSetup,
  TurnOutline,
} from '@/lib/host-chat/state';
import { onConnection } from './inputs';

/** `seq` is that of a request to the model. */
const onRequest = onConnection.extend({ seq: z.int().min(0) });

export const HOST_CHAT_OPERATIONS = {
  hostConversations: onConnection,
  /** The turns of a conversation, from the one at the place `start` on. */
  hostOutline: onConnection.extend({ conversation: z.int().min(0), start: z.int().min(0) }),
  hostInput: onRequest,
  hostTurn: onRequest,
  hostSetup: onRequest,
};

export interface HostChatOutputs {
  /** Oldest first. */
  hostConversations: HostConversationSummary[];
  hostOutline: TurnOutline[];
  hostInput: HostInput;
  hostTurn: Turn;
  hostSetup: HostSetup;
}
