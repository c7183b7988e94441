import type { JsonObject } from '@/lib/json/value';
import type { ToolDeclaration } from './api';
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
