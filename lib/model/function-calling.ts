import type { JsonObject } from '@/lib/json/value';
import type { ToolDeclaration } from './api';
import { APIS } from './apis';

/**
 * Converts an MCP tool to the form that a host sends to each model API. These forms have no title,
 * annotations or output schema, so the model never sees them.
 */
export const MODEL_APIS = {
  OpenAI: (tool) => APIS['chat-completions'].writeTool(declaredIn(tool)),
  Anthropic: (tool) => APIS.messages.writeTool(declaredIn(tool)),
} satisfies Record<string, (tool: JsonObject) => JsonObject>;

export type ModelApi = keyof typeof MODEL_APIS;

function declaredIn({ name = null, description, inputSchema }: JsonObject): ToolDeclaration {
  return { name, description, schema: inputSchema };
}
