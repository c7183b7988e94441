import { asText } from '@/lib/json/as-text';
import { stringifyJson } from '@/lib/json/text';
import { isObject, jsonEqual, type Json, type JsonObject } from '@/lib/json/value';
import { itemAskedFor } from '@/lib/protocol/lists';
import { AssignedArguments, parseAssignment } from '@/lib/schema/assignments';
import { escapeHidden } from './hidden-characters';
import type { Shell } from './shell';
import type { Snippet } from './snippet';

const COMMANDS = {
  tools: 'call',
  resources: 'read',
  prompts: 'prompt',
  templates: 'read',
  skills: 'read',
};
const TEXT_ARGUMENTS = { type: 'object', additionalProperties: { type: 'string' } };

/** An `mcp-inspect` subcommand and its operands. `json`, if set, is the last operand. */
export interface RequestWords {
  words: string[];
  json?: string;
}

export function requestWords({ method, params, inputSchema }: Snippet, shell: Shell): RequestWords {
  const isWord = (text: string): boolean => !/^-|\p{Cc}/u.test(text) && shell.passes(text);
  const item = itemAskedFor(method, params);
  const args = params.arguments ?? {};
  const known = item?.kind === 'resources' ? ['uri'] : ['name', 'arguments'];
  const isPlain =
    item && isWord(item.address) && Object.keys(params).every((key) => known.includes(key));
  if (!isPlain || !isObject(args) || (item.kind === 'tools' && inputSchema === undefined)) {
    const hasParams = Object.keys(params).length > 0;
    return { words: ['send', method], json: hasParams ? jsonText(params) : undefined };
  }

  const words = [COMMANDS[item.kind], item.address];
  const pairs = Object.entries(args).map(([key, value]) => `${key}=${asText(value)}`);
  return pairs.every(isWord) && jsonEqual(readBack(pairs, inputSchema ?? TEXT_ARGUMENTS), args)
    ? { words: [...words, ...pairs] }
    : { words: [...words, '--args'], json: jsonText(args) };
}

function jsonText(value: Json): string {
  return escapeHidden(stringifyJson(value));
}

function readBack(pairs: string[], schema: Json): JsonObject | undefined {
  const assigned = new AssignedArguments(schema);
  try {
    for (const pair of pairs) assigned.assign(parseAssignment(pair));
    return assigned.value;
  } catch {
    return undefined;
  }
}
