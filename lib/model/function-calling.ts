import type { JsonObject } from '@/lib/json/value';

/**
 * Converts an MCP tool to the form that a host sends to each model API. These forms have no title,
 * annotations or output schema, so the model never sees them.
 */
export const MODEL_APIS = {
  OpenAI: (tool) => ({ type: 'function', function: declaration(tool, 'parameters') }),
  Anthropic: (tool) => declaration(tool, 'input_schema'),
} satisfies Record<string, (tool: JsonObject) => JsonObject>;

export type ModelApi = keyof typeof MODEL_APIS;

function declaration(
  { name = null, description, inputSchema }: JsonObject,
  schemaKey: string,
): JsonObject {
  return {
    name,
    ...(description !== undefined && { description }),
    ...(inputSchema !== undefined && { [schemaKey]: inputSchema }),
  };
}
