import type { Part } from '@/lib/model/api';
import type { HostTool, Namespace } from './request';

// A host's conversations as their views get them. It is plain data, so it can be sent to the page.

export interface HostConversationSummary {
  /** The `seq` of its first request. */
  id: number;
  time: number;
  /** The start of the user's first message. */
  title: string;
  /** A host asks for a title or a route in a conversation that has no tools. */
  kind: 'with-tools' | 'without-tools' | 'unreadable';
  requestCount: number;
  /** The `seq` of its latest request that is no side request. */
  latestRequest: number;
}

/**
 * `aside` has the history, but another system prompt and few of the tools, as for a summary.
 * `dropped` was left out of the request that followed it.
 */
export type Standing = 'kept' | 'aside' | 'dropped';

export interface TurnOutline {
  /** The `seq` of the request. */
  seq: number;
  standing: Standing;
  /** Grows whenever the reply does, and when a call gets its result. */
  revision: number;
}

/** How a request differs from the one before it, apart from what it adds. */
export interface Changes {
  isRetry?: boolean;
  /** The `seq` of the request before it, if that had another system prompt. */
  systemSince?: number;
  tools?: { added: string[]; removed: string[]; changed: string[] };
  /** How many texts, images, calls and results of the history are gone or were rewritten. */
  leftOut?: number;
  /** Set if it is taken to continue the conversation only because it quotes a reply, as a summary. */
  isGuessed?: boolean;
  /** Set if it continues a response that this trace does not have. */
  lacksHistory?: boolean;
}

/** `context` is what the host seems to have put in. A `result` here is of no call that is shown. */
export interface Addition {
  role: 'user' | 'context' | 'system' | 'assistant' | 'result';
  /** The tag around a context, or the name of a tool. */
  name?: string;
  parts: Part[];
}

export interface HostInput {
  additions: Addition[];
  changes: Changes;
}

/** Estimates. Images are only counted, since each provider has its own price for them. */
export interface TokenShares {
  system: number;
  tools: number;
  messages: number;
  results: number;
  images: number;
}

/** All that one request gives the model beside its messages. */
export interface HostSetup {
  /** Its place in its conversation, counted from 1. */
  ordinal: number;
  system: string;
  /** The lines by which the system prompt differs from that of the request before. */
  systemChange: { removed: string[]; added: string[] } | undefined;
  tools: (HostTool & { tokens: number })[];
  namespaces: Namespace[];
  shares: TokenShares;
  /** Set if the provider keeps the earlier messages, so that the shares leave them out. */
  isPartial: boolean;
}
