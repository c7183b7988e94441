import { english } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import type { ModelMessage, ModelRequest, ModelTool, Part } from './api';
import { CLOSE, OPEN } from './tags';
import { argumentsToReplay, declarationOf, imagesOf, outputText } from './writing';

// For a model without function calling: tools are described in the system prompt, and calls are tags.

export function toolsPrompt(tools: ModelTool[]): string {
  if (tools.length === 0) return '';
  return [
    english`You can call these tools. Each line describes one, with a JSON Schema for its arguments.`,
    '',
    '<tools>',
    ...tools.map((tool) => stringifyJson(declarationOf(tool, 'parameters'))),
    '</tools>',
    '',
    english`To call a tool, write its name and arguments as JSON between these tags, and then stop:`,
    '',
    taggedCall('TOOL_NAME', '{"ARGUMENT": "VALUE"}'),
    '',
    english`Use one pair of tags for each call. Never write a result yourself: it comes in the next message, in <tool_response> tags. If no tool is needed, answer without tags.`,
  ].join('\n');
}

/** The same request, with nothing in it that needs function calling. */
export function inPromptStyle({ toolChoice, ...request }: ModelRequest): ModelRequest {
  const tools = toolsPrompt(toolChoice === 'none' ? [] : request.tools);
  const demand = toolChoice === 'required' && english`This time, you must call a tool.`;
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
  return english`${OPEN}\n{"name": ${JSON.stringify(name)}, "arguments": ${args}}\n${CLOSE}`;
}
