import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { callOfItem } from '@/lib/model/responses/calls';
import { textOf } from '@/lib/model/writing';
import type { HostRequest, HostTool, Namespace } from '../request';
import { describeBlock, partsIn, toolIn } from './content';
import { MessageList } from './message-list';

export function readResponses(body: JsonObject): HostRequest | undefined {
  const { input } = body;
  const items = typeof input === 'string' ? [{ role: 'user', content: input }] : arrayAt(input);
  if (!items) return undefined;
  const list = new MessageList();
  list.addSystem(partsIn(body.instructions));
  for (const item of items) addItem(list, item);
  const declared = arrayAt(body, 'tools') ?? [];
  const found = items.flatMap((item) => arrayAt(item, 'tools') ?? []);
  return list.toRequest({
    tools: [...toolsIn(declared, 'api'), ...toolsIn(found, 'search')],
    namespaces: [...declared, ...found].flatMap(namespaceIn),
    previousResponse: stringAt(body, 'previous_response_id'),
  });
}

function addItem(list: MessageList, item: Json): void {
  const [type = '', role] = [stringAt(item, 'type'), at(item, 'role')];
  const parts = partsIn(at(item, 'content'));
  const call = callOfItem(item);
  if (call) list.addCall(call);
  else if (type.endsWith('_output')) {
    const tools = arrayAt(item, 'tools');
    const output = tools ? stringifyJson(tools) : at(item, 'output');
    list.addOutput({ id: stringAt(item, 'call_id'), parts: partsIn(output) });
  } else if (type === 'reasoning')
    list.addReply({ reasoning: textOf(parts) || textOf(partsIn(at(item, 'summary'))) });
  else if (role === 'assistant') list.addReply({ text: textOf(parts) });
  else if (role === 'user') list.addUser(parts);
  else if (parts.length > 0) list.addSystem(parts);
  // A call that the provider ran itself is a part of the reply, and no input of the host's.
  else if (type !== '' && type !== 'message' && !type.endsWith('_call'))
    list.addSystem(partsIn(describeBlock(item)));
}

function namespaceIn(declared: Json): Namespace[] {
  const name = stringAt(declared, 'name');
  if (at(declared, 'type') !== 'namespace' || name === undefined) return [];
  return [{ name, description: stringAt(declared, 'description') }];
}

function toolsIn(declared: Json[], source: HostTool['source']): HostTool[] {
  return declared.flatMap((entry) => {
    const [namespace] = namespaceIn(entry);
    if (!namespace) return toolIn(entry, source);
    return (arrayAt(entry, 'tools') ?? [])
      .flatMap((tool) => toolIn(tool, source))
      .map((tool) => ({ ...tool, namespace: namespace.name }));
  });
}
