import { english } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { isObject, type JsonObject } from '@/lib/json/value';
import type { ToolDeclaration, Part, ToolOutput, ToolUse } from './api';

// What the APIs' writers share.

export type ImagePart = Extract<Part, { type: 'image' }>;

/** Undefined unless the arguments are a JSON object. No arguments at all mean an empty one. */
export function argumentsOf({
  arguments: text,
}: Pick<ToolUse, 'arguments'>): JsonObject | undefined {
  const value = text.trim() === '' ? {} : tryParseJson(text);
  return isObject(value) ? value : undefined;
}

/** Providers refuse a whole request if an earlier call's arguments are empty or invalid. */
export function argumentsToReplay(call: ToolUse): string {
  return call.arguments.trim() !== '' && argumentsOf(call) ? call.arguments : '{}';
}

export function declarationOf(
  { name, description, schema }: ToolDeclaration,
  schemaKey: string,
): JsonObject {
  return {
    name,
    ...(description !== undefined && { description }),
    ...(schema !== undefined && { [schemaKey]: schema }),
  };
}

export function bearer(key: string | undefined): [string, string][] {
  return key === undefined ? [] : [['authorization', `Bearer ${key}`]];
}

export function textOf(parts: Part[]): string {
  return parts.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
}

export function imagesOf(parts: Part[]): ImagePart[] {
  return parts.filter((part) => part.type === 'image');
}

/** For an API that has no flag for a failed call. */
export function outputText({ parts, isError }: ToolOutput): string {
  const text = textOf(parts);
  return isError && !/^error\b/i.test(text) ? english`Error: ${text}` : text;
}

export function dataUrlOf({ mimeType, data }: ImagePart): string {
  return `data:${mimeType};base64,${data}`;
}
