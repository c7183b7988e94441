import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { ToolUse } from '@/lib/model/api';
import { textOf } from '@/lib/model/writing';
import type { HostRequest } from '../request';
import { argumentsText, firstAt, partsIn, toolIn } from './content';
import { MessageList } from './message-list';

export function readChatCompletions(body: JsonObject): HostRequest | undefined {
  const messages = arrayAt(body, 'messages');
  if (!messages) return undefined;
  const list = new MessageList();
  for (const message of messages) addMessage(list, message);
  const declared = arrayAt(body, 'tools') ?? arrayAt(body, 'functions') ?? [];
  return list.toRequest({ tools: declared.flatMap((tool) => toolIn(tool)) });
}

function addMessage(list: MessageList, message: Json): void {
  const role = at(message, 'role');
  const parts = partsIn(at(message, 'content'));
  if (role === 'system' || role === 'developer') list.addSystem(parts);
  else if (role === 'tool' || role === 'function')
    list.addOutput({
      id: stringAt(message, 'tool_call_id'),
      name: stringAt(message, 'name'),
      parts,
    });
  else if (role === 'assistant') {
    const calls = arrayAt(message, 'tool_calls') ?? [at(message, 'function_call') ?? null];
    const reasoning = stringAt(firstAt(message, 'reasoning_content', 'reasoning'));
    list.addReply({ text: textOf(parts), reasoning, calls: calls.flatMap(callIn) });
  } else list.addUser(parts);
}

function callIn(call: Json): ToolUse[] {
  const inner = firstAt(call, 'function', 'custom') ?? call;
  const name = stringAt(inner, 'name');
  if (name === undefined) return [];
  const written = argumentsText(firstAt(inner, 'arguments', 'input'));
  return [{ id: stringAt(call, 'id') ?? '', name, arguments: written }];
}
