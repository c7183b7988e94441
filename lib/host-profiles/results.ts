import { numberAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import { blocksIn } from '@/lib/protocol/content';

// What the profiles share for reading a result.

export function contentOf(result: Json | undefined): JsonObject[] {
  return blocksIn(result).map(({ block }) => block);
}

export function textPart(text: string): Part {
  return { type: 'text', text };
}

/** The image of an image block or of an embedded resource, if it has one. */
export function imageIn(block: JsonObject): Part[] {
  const mimeType = stringAt(block, 'mimeType') ?? stringAt(block, 'resource', 'mimeType');
  const data = stringAt(block, 'data') ?? stringAt(block, 'resource', 'blob');
  return data && mimeType?.startsWith('image/') ? [{ type: 'image', mimeType, data }] : [];
}

/** A JSON-RPC error as the TypeScript SDK words it. */
export function sdkErrorText(error: Json): string {
  return `MCP error ${numberAt(error, 'code') ?? ''}: ${stringAt(error, 'message') ?? ''}`;
}
