import type { Diagnosis } from '@/lib/diagnosis';
import type { Part, Reply, ToolUse, Usage } from '@/lib/model/api';
import type { ChatEventOf } from '@/lib/trace/events';
import type { ExchangeStatus } from './exchange';
import type { LostInput } from './lost-input';

// A conversation as its views get it. It is plain data, so it can be sent to the page.

export type Mistake = ChatEventOf<'call'>['mistakes'][number];
export type ToolAddress = Required<NonNullable<ChatEventOf<'call'>['tool']>>;
export type EndReason = ChatEventOf<'end'>['reason'];

export interface UserMessage {
  kind: 'message';
  seq: number;
  /** What was inserted comes first, and what the user typed is last. */
  parts: Part[];
  /** For a message that replaced another, the names that the model had called for that one. */
  calledBefore?: string[];
}

export interface CallResult extends Pick<
  ChatEventOf<'result'>,
  'edited' | 'frame' | 'durationMs' | 'parts' | 'isError'
> {
  /** Undefined for a real host's call. Most APIs cannot mark its result as an error. */
  decision?: ChatEventOf<'result'>['decision'];
}

export interface ChatCall extends Omit<ToolUse, 'native'> {
  /** Undefined while the reply streams, and for a name that stands for no tool. */
  tool: ChatEventOf<'call'>['tool'];
  mistakes: Mistake[];
  /** Undefined until the call has been run, denied or refused. */
  result: CallResult | undefined;
}

/** One request to the model, with its reply and the calls in it. */
export interface Turn extends Pick<Reply, 'text' | 'reasoning' | 'finish'> {
  kind: 'turn';
  /** The `seq` of the request. */
  seq: number;
  model: string;
  status: ExchangeStatus;
  calls: ChatCall[];
  usage: Usage | undefined;
  firstTokenMs: number | undefined;
  durationMs: number | undefined;
  diagnosis: Diagnosis | undefined;
  lostInput: LostInput | undefined;
  /** Set if the request failed, and was sent again after this wait. */
  retryDelayMs: number | undefined;
}

export type ChatItem = UserMessage | Turn;
