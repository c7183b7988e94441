import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { ModelApi, ModelMessage, Part, Reply, ToolUse } from '../api';
import { messagesTool } from '../tool-forms';
import { nameToReplay } from '../tool-names';
import { argumentsOf } from '../writing';
import { MessagesReader } from './reader';

/** The API requires a limit. Every current model accepts this one. */
const DEFAULT_MAX_TOKENS = 8192;

export const messages: ModelApi = {
  title: 'Anthropic Messages',
  path: '/messages',
  headers: (key) => [
    ['anthropic-version', '2023-06-01'],
    ...(key === undefined ? [] : [['x-api-key', key] as [string, string]]),
  ],
  writeTool: messagesTool,
  writeRequest: ({
    model,
    system,
    messages: all,
    tools,
    toolChoice,
    maxTokens = DEFAULT_MAX_TOKENS,
  }) => ({
    model,
    max_tokens: maxTokens,
    ...(system && { system }),
    // The API refuses a message with no content, and joins neighbours that have the same role.
    messages: all.map(writeMessage).filter(({ content }) => content.length > 0),
    ...(tools.length > 0 && { tools: tools.map(messagesTool) }),
    ...(toolChoice && { tool_choice: { type: toolChoice === 'required' ? 'any' : 'none' } }),
    stream: true,
  }),
  createReader: (idPrefix) => new MessagesReader(idPrefix),
};

function writeMessage(message: ModelMessage): { role: string; content: Json[] } {
  if (message.role === 'user') return { role: 'user', content: writeParts(message.parts) };
  if (message.role === 'assistant')
    return { role: 'assistant', content: writeReply(message.reply) };
  const content = message.outputs.map(({ id, parts, isError }) => ({
    type: 'tool_result',
    tool_use_id: idOf(id),
    content: writeParts(parts),
    ...(isError && { is_error: true }),
  }));
  return { role: 'user', content };
}

function writeParts(parts: Part[]): JsonObject[] {
  return parts.flatMap((part): JsonObject[] => {
    if (part.type === 'text') return part.text.trim() ? [part] : [];
    const source = { type: 'base64', media_type: part.mimeType, data: part.data };
    return [{ type: 'image', source }];
  });
}

/** Thinking blocks must come back signed, and in their places between the other blocks. */
function writeReply({ text, calls, native, finish }: Reply): Json[] {
  const unwritten = [...calls];
  const blocks = (arrayAt(native) ?? [{ type: 'text', text }]).flatMap((block) => {
    const type = at(block, 'type');
    if (type === 'tool_use') return unwritten.splice(0, 1).map(writeCall);
    // Thinking that was cut off has no signature, and the API refuses that, like an empty text.
    if (type === 'thinking' && finish === 'length' && !stringAt(block, 'signature')) return [];
    return type === 'text' && !stringAt(block, 'text')?.trim() ? [] : [block];
  });
  return [...blocks, ...unwritten.map(writeCall)];
}

function writeCall(call: ToolUse): JsonObject {
  const [id, name] = [idOf(call.id), nameToReplay(call)];
  return { type: 'tool_use', id, name, input: argumentsOf(call) ?? {} };
}

/** An id from another provider, such as Kimi's `functions.add:0`, may have characters that are refused. */
function idOf(id: string): string {
  return id.replace(/[^\w-]/g, '_');
}
