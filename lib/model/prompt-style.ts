import { stringifyJson, tryParseJson } from '@/lib/json/text';
import { at, isObject, stringAt } from '@/lib/json/value';
import type { ModelMessage, ModelRequest, ModelTool, Part, Reply, ToolUse } from './api';
import { argumentsToReplay, declarationOf, imagesOf, outputText } from './writing';

// For a model without function calling: tools are described in the system prompt, and calls are tags.

const OPEN = '<tool_call>';
const CLOSE = '</tool_call>';

export function toolsPrompt(tools: ModelTool[]): string {
  if (tools.length === 0) return '';
  return [
    'You can call these tools. Each line describes one, with a JSON Schema for its arguments.',
    '',
    '<tools>',
    ...tools.map((tool) => stringifyJson(declarationOf(tool, 'parameters'))),
    '</tools>',
    '',
    'To call a tool, write its name and arguments as JSON between these tags, and then stop:',
    '',
    taggedCall('TOOL_NAME', '{"ARGUMENT": "VALUE"}'),
    '',
    'Use one pair of tags for each call. Never write a result yourself: it comes in the next message, in <tool_response> tags. If no tool is needed, answer without tags.',
  ].join('\n');
}

/** The same request, with nothing in it that needs function calling. */
export function inPromptStyle({ toolChoice, ...request }: ModelRequest): ModelRequest {
  const tools = toolsPrompt(toolChoice === 'none' ? [] : request.tools);
  const demand = toolChoice === 'required' && 'This time, you must call a tool.';
  const system = [request.system, tools, demand].filter(Boolean).join('\n\n');
  return { ...request, system, tools: [], messages: request.messages.map(messageInPromptStyle) };
}

function messageInPromptStyle(message: ModelMessage): ModelMessage {
  if (message.role === 'user') return message;
  if (message.role === 'assistant') {
    const { text, reasoning, calls } = message.reply;
    const tagged = calls.map((call) => taggedCall(call.name, argumentsToReplay(call)));
    const whole = [text, ...tagged].filter(Boolean).join('\n');
    return { role: 'assistant', reply: { text: whole, reasoning, calls: [] } };
  }
  const parts = message.outputs.flatMap((output): Part[] => {
    const name = JSON.stringify(output.name);
    const text = `<tool_response name=${name}>\n${outputText(output)}\n</tool_response>`;
    return [{ type: 'text', text }, ...imagesOf(output.parts)];
  });
  return { role: 'user', parts };
}

function taggedCall(name: string, args: string): string {
  return `${OPEN}\n{"name": ${JSON.stringify(name)}, "arguments": ${args}}\n${CLOSE}`;
}

/** Moves the calls out of a reply's text. A call whose tag is not closed is cut off. */
export function withTaggedCalls(reply: Reply, idPrefix: string): Reply {
  const calls = [...reply.calls];
  let [text, rest] = ['', reply.text];
  for (let start = rest.indexOf(OPEN); start >= 0; start = rest.indexOf(OPEN)) {
    text += rest.slice(0, start);
    rest = rest.slice(start + OPEN.length);
    const end = endOfCall(rest);
    const call = readCall(end < 0 ? rest : rest.slice(0, end), `${idPrefix}${calls.length}`);
    calls.push(end < 0 ? { ...call, isCutOff: true } : call);
    rest = end < 0 ? '' : rest.slice(end + CLOSE.length);
  }
  // What the provider wants back would repeat the tags.
  return { ...reply, text: (text + rest).trim(), calls, native: undefined };
}

/** A string among the arguments may hold the closing tag, so the second one is tried too. */
function endOfCall(text: string): number {
  const first = text.indexOf(CLOSE);
  if (first < 0 || jsonIn(text.slice(0, first)) !== undefined) return first;
  const second = text.indexOf(CLOSE, first + 1);
  return second >= 0 && jsonIn(text.slice(0, second)) !== undefined ? second : first;
}

function jsonIn(tagged: string): ReturnType<typeof tryParseJson> {
  return tryParseJson(tagged.trim().replace(/^```(?:json)?|```$/g, ''));
}

function readCall(tagged: string, id: string): ToolUse {
  const json = jsonIn(tagged);
  if (!isObject(json)) {
    const name = /"name"\s*:\s*"([^"]*)"/.exec(tagged)?.[1] ?? '';
    // An empty tag must not pass for a call with no arguments.
    return { id, name, arguments: tagged.trim() || OPEN + CLOSE };
  }
  const args = at(json, 'arguments') ?? at(json, 'parameters') ?? {};
  const written = typeof args === 'string' ? args : stringifyJson(args);
  return { id, name: stringAt(json, 'name') ?? '', arguments: written };
}

/** Moves a leading `<think>` block, which some servers leave in the text, to the reasoning. */
export function withTaggedReasoning(reply: Reply): Reply {
  const [block, thought] = /^\s*<think>([^]*?)(?:<\/think>\s*|$)/.exec(reply.text) ?? [];
  if (block === undefined || thought === undefined) return reply;
  const reasoning = reply.reasoning + thought.trim();
  return { ...reply, reasoning, text: reply.text.slice(block.length) };
}
