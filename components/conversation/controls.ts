import { createContext, type ReactNode } from 'react';
import type { ViewOutput } from '@/components/app-view/view-session';
import type { CallPlace } from '@/lib/bridge/chat-contract';
import type { Input } from '@/lib/bridge/contract';
import type { ChatCall, Turn } from '@/lib/chat/state';
import type { Part } from '@/lib/model/api';

export type CallDecision = Input<'decideCall'>['decision'];

/** What the user can do in a conversation. A change to this object renders every item again. */
export interface ConversationControls {
  decide?: (call: CallPlace, decision: CallDecision) => void;
  /** Puts a message in the place of an earlier one. Resolves with whether it was taken. */
  replace?: (seq: number, parts: Part[]) => Promise<boolean>;
  /** Takes what the view of a tool says to the model or the user. */
  onViewOutput?: (tool: string, output: ViewOutput) => void;
  /** More to show in a call's card, between its arguments and its result. */
  notesOf?: (call: ChatCall, place: CallPlace) => ReactNode;
  /** More buttons for a turn that has ended. */
  actionsOf?: (turn: Turn) => ReactNode;
}

/** Without controls, a conversation can only be read. */
export const Controls = createContext<ConversationControls>({});
