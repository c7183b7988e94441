import type { JsonObject } from '@/lib/json/value';
import type { ModelTool, ToolDeclaration } from './api';
import { declarationOf } from './writing';

// How each API takes a tool. These are apart from the APIs, so that showing a tool loads no reader.

export function chatCompletionsTool(tool: ToolDeclaration): JsonObject {
  return { type: 'function', function: declarationOf(tool, 'parameters') };
}

export function messagesTool(tool: ToolDeclaration): JsonObject {
  return declarationOf(tool, 'input_schema');
}

/** Unless `strict` is false, the API may rewrite the schema so that every property is required. */
export function responsesTool(tool: ToolDeclaration): JsonObject {
  return { type: 'function', ...declarationOf(tool, 'parameters'), strict: false };
}

/** Tools that have a namespace are grouped under it. */
export function responsesTools(tools: readonly ModelTool[]): JsonObject[] {
  const members = new Map<string, JsonObject[]>();
  return tools.flatMap((tool): JsonObject[] => {
    const [{ namespace }, written] = [tool, responsesTool(tool)];
    if (!namespace) return [written];
    const group = members.get(namespace.name) ?? [];
    members.set(namespace.name, group);
    group.push(written);
    return group.length === 1 ? [{ type: 'namespace', ...namespace, tools: group }] : [];
  });
}

/**
 * An MCP tool as a host sends it to each provider. These forms have no title, annotations or output
 * schema, so the model never sees them.
 */
export const TOOL_FORMS = {
  OpenAI: (tool) => chatCompletionsTool(declaredIn(tool)),
  Anthropic: (tool) => messagesTool(declaredIn(tool)),
} satisfies Record<string, (tool: JsonObject) => JsonObject>;

export type ToolForm = keyof typeof TOOL_FORMS;

function declaredIn({ name = null, description, inputSchema }: JsonObject): ToolDeclaration {
  return { name, description, schema: inputSchema };
}
