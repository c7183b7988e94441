import { english, msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, numberAt, stringAt, type JsonObject } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import { codexSchema } from './codex-schema';
import { nameHash } from './name-hash';
import type { AnsweredCall, HostProfile } from './profile';
import { contentOf, imageIn, textPart } from './results';
import { byteLength, endsOf } from './utf8';

/** For a namespace, two underscores and a tool's name together. */
const MAX_NAME_LENGTH = 128;
const HASH_DIGITS = 12;
const BYTES_PER_TOKEN = 4;
const MAX_RESULT_TOKENS = 3000;

export const codex: HostProfile = {
  id: 'codex',
  name: 'Codex',
  version: '0.177.3',
  leavesOut: msg`This leaves out Codex's own prompt and tools. It also leaves out that Codex first gives some of OpenAI's models only each server's name and instructions.`,
  onlyApi: 'responses',
  offersAppTools: false,
  nameFor: (server, tool) =>
    plain(tool).length > roomForName(server) ? hashedName(server, tool) : plain(tool),
  distinctNameFor: hashedName,
  compareNames: (a, b) => Number(a > b) - Number(a < b),
  namespaceFor: ({ name, instructions = '' }) => ({
    name: namespaceOf(name),
    description: instructions.trim() || english`Tools in the ${namespaceOf(name)} namespace.`,
  }),
  schemaFor: codexSchema,
  resultFor(call) {
    const seconds = ((call.durationMs ?? 0) / 1000).toFixed(4);
    const timing = english`Wall time: ${seconds} seconds\nOutput:`;
    // Structured content replaces all other content, and nothing marks an error.
    const structured = at(call.result, 'structuredContent') ?? null;
    return withinBudget(
      structured === null
        ? [textPart(timing), ...outputOf(call)]
        : [textPart(`${timing}\n${stringifyJson(structured)}`)],
    );
  },
};

function plain(name: string): string {
  return name.replace(/\W/gu, '_');
}

function namespaceOf(server: string): string {
  return `mcp__${plain(server)}`;
}

function roomForName(server: string): number {
  return MAX_NAME_LENGTH - `${namespaceOf(server)}__`.length;
}

function hashedName(server: string, tool: string): string {
  const suffix = `_${nameHash([server, server, '', tool, tool].join('\0'), HASH_DIGITS)}`;
  return plain(tool).slice(0, Math.max(roomForName(server) - suffix.length, 0)) + suffix;
}

function outputOf({ server, tool, result, error }: AnsweredCall): Part[] {
  if (error !== undefined) {
    const cause = `Mcp error: ${numberAt(error, 'code') ?? ''}: ${stringAt(error, 'message') ?? ''}`;
    return [
      textPart(
        `tool call error: tool call failed for \`${server}/${tool}\`\n\nCaused by:\n    ${cause}`,
      ),
    ];
  }
  return contentOf(result).flatMap(partsOf);
}

function partsOf(block: JsonObject): Part[] {
  if (block.type === 'image') return imageIn(block);
  if (block.type === 'audio')
    return [textPart('<audio content omitted because you do not support audio input>')];
  return [textPart(stringAt(block, 'text') ?? stringifyJson(block))];
}

/** The text that passes the budget loses its middle, and the texts after it are left out. */
function withinBudget(parts: Part[]): Part[] {
  let [room, omitted] = [MAX_RESULT_TOKENS, 0];
  const kept = parts.flatMap((part): Part[] => {
    if (part.type !== 'text') return [part];
    const [allowed, tokens] = [room, Math.ceil(byteLength(part.text) / BYTES_PER_TOKEN)];
    room -= tokens;
    if (room >= 0) return [part];
    if (allowed <= 0) {
      omitted++;
      return [];
    }
    const [start, end] = endsOf(part.text, (allowed * BYTES_PER_TOKEN) / 2);
    return [textPart(`${start}…${tokens - allowed} tokens truncated…${end}`)];
  });
  return omitted > 0 ? [...kept, textPart(`[omitted ${omitted} text items ...]`)] : kept;
}
