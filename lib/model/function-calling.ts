import type { JsonObject } from '@/lib/json/value';
import type { ToolDeclaration } from './api';
import { chatCompletionsTool, messagesTool } from './tool-forms';

/**
 * Converts an MCP tool to the form that a host sends to each model API. These forms have no title,
 * annotations or output schema, so the model never sees them.
 */
export const MODEL_APIS = {
  OpenAI: (tool) => chatCompletionsTool(declaredIn(tool)),
  Anthropic: (tool) => messagesTool(declaredIn(tool)),
} satisfies Record<string, (tool: JsonObject) => JsonObject>;

export type ModelApi = keyof typeof MODEL_APIS;

function declaredIn({ name = null, description, inputSchema }: JsonObject): ToolDeclaration {
  return { name, description, schema: inputSchema };
}
