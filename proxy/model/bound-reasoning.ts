import { createHash } from 'node:crypto';
import { stringifyJson } from '@/lib/json/text';
import type { ModelMessage, ModelRequest } from '@/lib/model/api';

const BINDING_LENGTH = 16;

/**
 * Claude signs its thinking for one model, system prompt and list of tools, and refuses it under any
 * other. Here those change whenever the server is edited, so a request leaves out such thinking.
 */
export function bindReasoning(request: ModelRequest): {
  binding: string | undefined;
  bound: ModelRequest;
} {
  const binding = /claude/i.test(request.model) ? hashOfSetup(request) : undefined;
  const messages = request.messages.map((message): ModelMessage =>
    message.role === 'assistant' && message.reply.binding !== binding
      ? { ...message, reply: { ...message.reply, native: undefined } }
      : message,
  );
  return { binding, bound: { ...request, messages } };
}

function hashOfSetup({ model, system, tools }: ModelRequest): string {
  const declared = tools.map(({ name, description = null, schema = null }) => [
    name,
    description,
    schema,
  ]);
  const hash = createHash('sha256').update(stringifyJson([model, system, declared]));
  return hash.digest('hex').slice(0, BINDING_LENGTH);
}
