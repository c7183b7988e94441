import { arrayAt, objectAt, stringAt } from '@/lib/json/value';
import type { ModelRequest, ModelTool } from './api';
import { textOf } from './writing';

/** No format of a tool has less punctuation than this. An argument's share includes its type. */
const TOKENS_PER_TOOL = 6;
const TOKENS_PER_ARGUMENT = 3;
/** The best tokenizers need about 0.6. */
const TOKENS_PER_HAN_CHARACTER = 0.4;
const HAN_CHARACTER = /\p{Script=Han}/gu;
const WORD = /[A-Za-z]+/g;

/**
 * A lower bound on the input tokens of a request that asks a question with tools, whatever the tokenizer
 * and chat template. It leaves out what a server may fairly drop: earlier messages, and most of a schema.
 */
export function fewestInputTokens({
  system,
  messages,
  tools,
  toolChoice,
}: ModelRequest): number | undefined {
  const last = messages.at(-1);
  if (tools.length === 0 || toolChoice === 'none' || last?.role !== 'user') return undefined;
  const ofTools = tools.reduce((sum, tool) => sum + fewestInTool(tool), 0);
  return Math.floor(ofTools + fewestIn([system, textOf(last.parts)]));
}

function fewestInTool({ name, description, schema }: ModelTool): number {
  const properties = Object.entries(objectAt(schema, 'properties') ?? {});
  const texts = properties.flatMap(([key, property]) => [
    key,
    stringAt(property, 'description'),
    ...(arrayAt(property, 'enum') ?? []).map((value) => stringAt(value)),
  ]);
  const punctuation = TOKENS_PER_TOOL + TOKENS_PER_ARGUMENT * properties.length;
  return punctuation + fewestIn([name, description, ...texts]);
}

function fewestIn(texts: (string | undefined)[]): number {
  const text = texts.join(' ');
  const count = (pattern: RegExp): number => text.match(pattern)?.length ?? 0;
  return count(WORD) + count(HAN_CHARACTER) * TOKENS_PER_HAN_CHARACTER;
}
