import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { textOf } from '@/lib/model/writing';
import type { HostRequest } from '../request';
import { argumentsText, partsIn, toolIn } from './content';
import { MessageList } from './message-list';

export function readMessages(body: JsonObject): HostRequest | undefined {
  const messages = arrayAt(body, 'messages');
  if (!messages) return undefined;
  const list = new MessageList();
  list.addSystem(partsIn(body.system));
  for (const message of messages) {
    const role = at(message, 'role');
    const blocks = [at(message, 'content') ?? []].flat();
    if (role === 'assistant') for (const block of blocks) addReplyBlock(list, block);
    else if (role === 'system') list.addSystem(partsIn(blocks));
    else addUserBlocks(list, blocks);
  }
  return list.toRequest({ tools: (arrayAt(body, 'tools') ?? []).flatMap((tool) => toolIn(tool)) });
}

function addReplyBlock(list: MessageList, block: Json): void {
  const type = at(block, 'type');
  if (type === 'tool_use')
    list.addCall({
      id: stringAt(block, 'id') ?? '',
      name: stringAt(block, 'name') ?? '',
      arguments: argumentsText(at(block, 'input')),
    });
  else if (type === 'thinking') list.addReply({ reasoning: stringAt(block, 'thinking') });
  else if (type === 'text' || typeof block === 'string')
    list.addReply({ text: textOf(partsIn(block)) });
}

function addUserBlocks(list: MessageList, blocks: Json[]): void {
  const isResult = (block: Json): boolean => at(block, 'type') === 'tool_result';
  for (const block of blocks.filter(isResult))
    list.addOutput({
      id: stringAt(block, 'tool_use_id'),
      parts: partsIn(at(block, 'content')),
      isError: at(block, 'is_error') === true,
    });
  list.addUser(partsIn(blocks.filter((block) => !isResult(block))));
}
