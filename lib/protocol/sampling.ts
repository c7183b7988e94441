import { t } from '@/lib/i18n/text';
import { parseJson, stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json, type JsonObject } from '@/lib/json/value';

export const BLANK_ANSWER = { text: '', model: 'mcp-inspect' };

/** The form in which the user answers as the model: with text, or with calls of the tools on offer. */
export function samplingAnswerSchema(params: Json): JsonObject {
  const uses = (arrayAt(params, 'tools') ?? []).map((tool, index) => ({
    type: 'object',
    properties: { name: { const: at(tool, 'name') ?? '' }, input: { $ref: `#/inputs/${index}` } },
    required: ['name', 'input'],
  }));
  const inputs = (arrayAt(params, 'tools') ?? []).map(
    (tool, index) =>
      [index, rebased(at(tool, 'inputSchema') ?? { type: 'object' }, `#/inputs/${index}`)] as const,
  );
  return {
    type: 'object',
    properties: {
      text: { type: 'string' },
      ...(uses.length > 0 && { toolUses: { type: 'array', items: { oneOf: uses } } }),
      model: { type: 'string' },
      stopReason: {
        enum: ['endTurn', 'stopSequence', 'maxTokens', 'toolUse'],
        description: t`If not set: toolUse after a tool, else endTurn`,
      },
    },
    inputs: Object.fromEntries(inputs),
  };
}

/** Rewrites a schema's local references, so that they work when it is embedded at `base`. */
function rebased(schema: Json, base: string): Json {
  return parseJson(stringifyJson(schema).replace(/(?<=[{,]"\$ref":")#(?=[/"])/g, () => base));
}

export function samplingResult(answer: Json): JsonObject {
  const text = stringAt(answer, 'text');
  const uses = (arrayAt(answer, 'toolUses') ?? []).map((use) => ({
    type: 'tool_use',
    id: `use_${crypto.getRandomValues(new Uint32Array(1)).join()}`,
    name: at(use, 'name') ?? '',
    input: at(use, 'input') ?? {},
  }));
  const textBlock = { type: 'text', text: text ?? '' };
  return {
    role: 'assistant',
    content: uses.length > 0 ? [...(text ? [textBlock] : []), ...uses] : textBlock,
    model: stringAt(answer, 'model') ?? BLANK_ANSWER.model,
    stopReason: stringAt(answer, 'stopReason') ?? (uses.length > 0 ? 'toolUse' : 'endTurn'),
  };
}
