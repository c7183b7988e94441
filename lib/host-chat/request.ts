import type { ModelMessage, ModelTool, Part } from '@/lib/model/api';

// What a host's request gives its model, in terms that no one API or host owns.

export interface HostTool extends Omit<ModelTool, 'namespace'> {
  /** The Responses API's namespace, or the server under whose heading a prompt lists the tool. */
  namespace?: string;
  /**
   * `api` is the request's own list of tools. `prompt` is a description in a text, which may have no
   * schema. `search` is the result of a search for tools, which the model made earlier.
   */
  source: 'api' | 'prompt' | 'search';
}

export interface Namespace {
  name: string;
  /** Codex puts a server's instructions here. */
  description: string | undefined;
}

/** A `system` message is one that comes after the conversation has begun. */
export type HostMessage = ModelMessage | { role: 'system'; parts: Part[] };

/**
 * How the model writes a call: with the API's function calling, inside a call of `tool_call`, in
 * `<tool_call>` tags, or as `<use_mcp_tool>` XML.
 */
export type CallStyle = 'native' | 'tool_call' | 'tags' | 'use_mcp_tool';

export interface HostRequest {
  system: string;
  /** A wrapped call is given as a call of the tool inside it. A missing id is an empty one. */
  messages: HostMessage[];
  tools: HostTool[];
  namespaces: Namespace[];
  callStyle: CallStyle;
  /** The id of a response whose conversation the provider keeps. `messages` has only what follows. */
  previousResponse?: string;
}
