import type { Json, JsonObject } from '@/lib/json/value';

// These types say what a conversation holds in terms that no one API owns.

export const API_KINDS = ['chat-completions', 'messages', 'responses'] as const;
export const TOOL_STYLES = ['native', 'prompt'] as const;

export type ApiKind = (typeof API_KINDS)[number];
/** Gemini's own API is only read, from what a host sent. */
export type ReadableApi = ApiKind | 'gemini';
export type ToolStyle = (typeof TOOL_STYLES)[number];

export type Part =
  | { type: 'text'; text: string }
  /** `data` is base64. */
  | { type: 'image'; mimeType: string; data: string };

/** What an API is told of a tool. A server's definition may have any value under each key. */
export interface ToolDeclaration {
  name: Json;
  description: Json | undefined;
  schema: Json | undefined;
}

/** A group of tools. Only the Responses API has it. */
export interface ToolNamespace {
  name: string;
  description: string;
}

export interface ModelTool extends ToolDeclaration {
  name: string;
  description: string | undefined;
  namespace?: ToolNamespace;
}

/** A call that a model asks for. */
export interface ToolUse {
  id: string;
  name: string;
  /** The text that the model wrote, which need not be JSON. */
  arguments: string;
  /** The Responses API's namespace, or the server that a wrapped call names. */
  namespace?: string;
  /** The host's own tool through which the model made the call, such as `use_mcp_tool`. */
  wrapper?: string;
  /** Set if the model's output ended inside the call. */
  isCutOff?: true;
  /** Set if the request offers a tool of this name, which must then be repeated as it is. */
  isOffered?: boolean;
  /** Keys that the provider wants back with the call, such as a thought signature. */
  native?: JsonObject;
}

export interface ToolOutput {
  /** The id and the name of the `ToolUse` that it answers. */
  id: string;
  name: string;
  parts: Part[];
  isError: boolean;
}

export interface Usage {
  /** Includes the tokens that were read from a cache. */
  input: number | undefined;
  /** Includes the tokens spent on reasoning. */
  output: number | undefined;
  cached?: number;
  reasoning?: number;
}

export interface Reply {
  /** The Responses API's id, by which a later request can continue the conversation. */
  id?: string;
  text: string;
  reasoning: string;
  calls: ToolUse[];
  /** Undefined until the API says that the reply is over. `providerFinish` is its own word for it. */
  finish?: 'done' | 'length' | 'filtered' | 'error';
  providerFinish?: string;
  usage?: Usage;
  /** The provider's error object. It can follow HTTP 200. */
  error?: Json;
  /** What the provider wants back in later requests, such as signed reasoning. No other one gets it. */
  native?: Json;
  /** The `binding` of the request, if `native` is valid only in requests that have the same one. */
  binding?: string;
}

export type ModelMessage =
  | { role: 'user'; parts: Part[] }
  | { role: 'assistant'; reply: Reply }
  | { role: 'tool'; outputs: ToolOutput[] };

export interface ModelRequest {
  model: string;
  system: string;
  messages: ModelMessage[];
  tools: ModelTool[];
  /** Without it, the model decides whether to call a tool. */
  toolChoice?: 'required' | 'none';
  maxTokens?: number;
}

/** Builds one reply, leniently: a part that is missing or has the wrong type is skipped. */
export interface ReplyReader {
  readonly reply: Reply;
  /** Takes the JSON of one server-sent event. */
  readEvent(data: Json): void;
  /** Takes the body of a response that is not a stream. */
  readBody(body: Json): void;
}

export interface ModelApi {
  title: string;
  /** Follows the base URL. */
  path: string;
  headers(key: string | undefined): [name: string, value: string][];
  writeTool(tool: ToolDeclaration): JsonObject;
  writeRequest(request: ModelRequest): JsonObject;
  /** `idPrefix` starts the id of a call that the provider gave none. */
  createReader(idPrefix: string): ReplyReader;
}
