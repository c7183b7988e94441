import { english } from '@/lib/i18n/text';
import { objectAt, type JsonObject } from '@/lib/json/value';
import type { ModelApi, ModelMessage, Part, Reply, ToolOutput } from '../api';
import { chatCompletionsTool } from '../tool-forms';
import { nameToReplay } from '../tool-names';
import { argumentsToReplay, bearer, dataUrlOf, imagesOf, outputText, textOf } from '../writing';
import { ChatCompletionsReader } from './reader';

/** When they think, these refuse an earlier reply that has no `reasoning_content`. */
const WANTS_REASONING = /^(?:deepseek|kimi)-/;

export const chatCompletions: ModelApi = {
  title: 'Chat Completions',
  path: '/chat/completions',
  headers: bearer,
  writeTool: chatCompletionsTool,
  // It sets no temperature, because several models refuse any.
  writeRequest: ({ model, system, messages, tools, toolChoice, maxTokens }) => ({
    model,
    messages: [
      ...(system ? [{ role: 'system', content: system }] : []),
      ...messages.flatMap((message) => writeMessage(message, model)),
    ],
    ...(tools.length > 0 && { tools: tools.map(chatCompletionsTool) }),
    ...(toolChoice && { tool_choice: toolChoice }),
    ...(maxTokens !== undefined && { [maxTokensKey(model)]: maxTokens }),
    stream: true,
    stream_options: { include_usage: true },
  }),
  createReader: (idPrefix) => new ChatCompletionsReader(idPrefix),
};

/** OpenAI's reasoning models refuse the older key, and other providers know only that one. */
function maxTokensKey(model: string): string {
  return /^(?:o\d|gpt-[5-9])/.test(model) ? 'max_completion_tokens' : 'max_tokens';
}

function writeMessage(message: ModelMessage, model: string): JsonObject[] {
  if (message.role === 'user') return [writeUser(message.parts)];
  if (message.role === 'tool') return writeOutputs(message.outputs);
  // Providers refuse a message with no content.
  const { reply } = message;
  return reply.text.trim() || reply.calls.length > 0 ? [writeReply(reply, model)] : [];
}

function writeUser(parts: Part[]): JsonObject {
  if (imagesOf(parts).length === 0) return { role: 'user', content: textOf(parts) };
  const content = parts.map((part): JsonObject =>
    part.type === 'text' ? part : { type: 'image_url', image_url: { url: dataUrlOf(part) } },
  );
  return { role: 'user', content };
}

function writeReply({ text, reasoning, calls, native }: Reply, model: string): JsonObject {
  const toolCalls = calls.map((call) => ({
    id: call.id,
    type: 'function',
    function: { name: nameToReplay(call), arguments: argumentsToReplay(call) },
    ...call.native,
  }));
  return {
    role: 'assistant',
    content: text,
    ...(objectAt(native) ?? (WANTS_REASONING.test(model) && { reasoning_content: reasoning })),
    ...(toolCalls.length > 0 && { tool_calls: toolCalls }),
  };
}

/** A tool message takes no images, and nothing may come between tool messages. So images go last. */
function writeOutputs(outputs: ToolOutput[]): JsonObject[] {
  const images = outputs.flatMap(({ name, parts }): Part[] => {
    const own = imagesOf(parts);
    return own.length > 0
      ? [{ type: 'text', text: english`Images that ${name} returned:` }, ...own]
      : [];
  });
  const messages = outputs.map((output) => ({
    role: 'tool',
    tool_call_id: output.id,
    content:
      outputText(output) ||
      (imagesOf(output.parts).length > 0 ? english`The images follow in the next message.` : ''),
  }));
  return images.length > 0 ? [...messages, writeUser(images)] : messages;
}
