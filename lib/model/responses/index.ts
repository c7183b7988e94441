import { arrayAt, at, objectAt, type Json, type JsonObject } from '@/lib/json/value';
import type { ModelApi, ModelMessage, Part, Reply, ToolOutput, ToolUse } from '../api';
import { responsesTool, responsesTools } from '../tool-forms';
import { nameToReplay } from '../tool-names';
import { argumentsToReplay, bearer, dataUrlOf, imagesOf, outputText } from '../writing';
import { ResponsesReader } from './reader';

/** These models do not reason, and refuse a request for encrypted reasoning. */
const NO_REASONING = /^(?:ft:)?(?:gpt-[34]|chatgpt-|gpt-5-chat)/;

export const responses: ModelApi = {
  title: 'OpenAI Responses',
  path: '/responses',
  headers: bearer,
  writeTool: responsesTool,
  writeRequest: ({ model, system, messages, tools, toolChoice, maxTokens }) => ({
    model,
    ...(system && { instructions: system }),
    input: messages.flatMap(writeMessage),
    ...(tools.length > 0 && { tools: responsesTools(tools) }),
    ...(toolChoice && { tool_choice: toolChoice }),
    ...(maxTokens !== undefined && { max_output_tokens: maxTokens }),
    // The provider keeps nothing, so each request holds all that the model is given.
    store: false,
    ...(!NO_REASONING.test(model) && { include: ['reasoning.encrypted_content'] }),
    stream: true,
  }),
  createReader: (idPrefix) => new ResponsesReader(idPrefix),
};

function writeMessage(message: ModelMessage): Json[] {
  if (message.role === 'user') return [{ role: 'user', content: message.parts.map(writePart) }];
  return message.role === 'tool' ? message.outputs.map(writeOutput) : writeReply(message.reply);
}

function writePart(part: Part): JsonObject {
  return part.type === 'text'
    ? { type: 'input_text', text: part.text }
    : { type: 'input_image', image_url: dataUrlOf(part), detail: 'auto' };
}

function writeOutput(output: ToolOutput): JsonObject {
  const [text, images] = [outputText(output), imagesOf(output.parts)];
  const parts: Part[] = text ? [{ type: 'text', text }, ...images] : images;
  return {
    type: 'function_call_output',
    call_id: output.id,
    output: images.length === 0 ? text : parts.map(writePart),
  };
}

/** A reasoning item must come back directly before the item that followed it, and never last. */
function writeReply({ text, calls, native }: Reply): Json[] {
  const unwritten = [...calls];
  const items = (
    arrayAt(native) ?? (text ? [{ type: 'message', role: 'assistant', content: text }] : [])
  ).flatMap((item) =>
    at(item, 'type') === 'function_call'
      ? unwritten.splice(0, 1).map((call) => ({ ...objectAt(item), ...writeCall(call) }))
      : [item],
  );
  const all = [...items, ...unwritten.map(writeCall)];
  return all.slice(0, all.findLastIndex((item) => at(item, 'type') !== 'reasoning') + 1);
}

function writeCall(call: ToolUse): JsonObject {
  const [id, name] = [call.id, nameToReplay(call)];
  return {
    type: 'function_call',
    call_id: id,
    ...(call.namespace !== undefined && { namespace: call.namespace }),
    name,
    arguments: argumentsToReplay(call),
  };
}
