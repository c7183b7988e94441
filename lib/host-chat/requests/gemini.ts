import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { ToolOutput } from '@/lib/model/api';
import type { HostRequest, HostTool } from '../request';
import { argumentsText, firstAt, partsIn, toolIn } from './content';
import { MessageList } from './message-list';

// The API takes each key in camel case or in snake case, and one value in place of a list.

export function readGemini(sent: JsonObject): HostRequest | undefined {
  // Google's Code Assist service wraps the same request.
  const body = objectAt(sent, 'request') ?? sent;
  if (!arrayAt(body, 'contents') && !objectAt(body, 'contents')) return undefined;
  const list = new MessageList();
  const system = firstAt(body, 'systemInstruction', 'system_instruction');
  list.addSystem(partsIn(at(system, 'parts') ?? system));
  for (const content of listOf(body.contents)) {
    const parts = listOf(at(content, 'parts'));
    if (at(content, 'role') === 'model') for (const part of parts) addReplyPart(list, part);
    else addUserParts(list, parts);
  }
  return list.toRequest({ tools: listOf(body.tools).flatMap(toolsIn) });
}

function listOf(value: Json | undefined): Json[] {
  return [value ?? []].flat();
}

function addReplyPart(list: MessageList, part: Json): void {
  const call = firstAt(part, 'functionCall', 'function_call');
  const text = stringAt(part, 'text');
  if (call)
    list.addCall({
      id: stringAt(call, 'id') ?? '',
      name: stringAt(call, 'name') ?? '',
      arguments: argumentsText(at(call, 'args')),
    });
  else list.addReply(at(part, 'thought') === true ? { reasoning: text } : { text });
}

function addUserParts(list: MessageList, parts: Json[]): void {
  const answerIn = (part: Json): Json | undefined =>
    firstAt(part, 'functionResponse', 'function_response');
  for (const answer of parts.map(answerIn)) if (answer) list.addOutput(outputOf(answer));
  list.addUser(partsIn(parts.filter((part) => !answerIn(part))));
}

/** By convention, a response is an object with a text under `output` or `error`. */
function outputOf(answer: Json): Partial<ToolOutput> {
  const response = at(answer, 'response') ?? {};
  const isAlone = Object.keys(objectAt(response) ?? {}).length === 1;
  const text = isAlone ? stringAt(firstAt(response, 'output', 'error')) : undefined;
  return {
    id: stringAt(answer, 'id'),
    name: stringAt(answer, 'name'),
    parts: [...partsIn(text ?? stringifyJson(response)), ...partsIn(at(answer, 'parts'))],
    isError: Boolean(at(response, 'error')),
  };
}

/** The provider's own tools are keys, such as `googleSearch`. */
function toolsIn(entry: Json): HostTool[] {
  return Object.entries(objectAt(entry) ?? {}).flatMap(([key, value]) =>
    key === 'functionDeclarations' || key === 'function_declarations'
      ? listOf(value).flatMap((tool) => toolIn(tool))
      : toolIn({ name: key }),
  );
}
