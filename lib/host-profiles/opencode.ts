import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import type { HostProfile } from './profile';
import { contentOf, imageIn, sdkErrorText, textPart } from './results';
import { byteLength } from './utf8';

const MAX_LINES = 2000;
const MAX_BYTES = 51_200;

export const opencode: HostProfile = {
  id: 'opencode',
  name: 'opencode',
  version: '1.19.5',
  leavesOut: msg`This leaves out opencode's own prompt and tools, its further changes to schemas for some providers' models, PDF attachments, and its note on where a cut result is saved.`,
  offersAppTools: true,
  nameFor: (server, tool) => `${server}_${tool}`.replace(/[^\w-]/g, '_'),
  compareNames: (a, b) => a.localeCompare(b, 'en'),
  schemaFor: (schema) => ({
    ...schema,
    type: 'object',
    properties: schema.properties ?? {},
    additionalProperties: false,
  }),
  instructionsFor: (servers) =>
    [
      '<mcp_instructions>',
      ...servers.flatMap(({ name, instructions }) => [
        `  <server name="${name}">`,
        ...instructions
          .trim()
          .split('\n')
          .map((line) => `    ${line}`),
        '  </server>',
      ]),
      '</mcp_instructions>',
    ].join('\n'),
  resultFor({ result, error }) {
    if (error !== undefined) return [textPart(sdkErrorText(error))];
    const blocks = contentOf(result);
    if (at(result, 'isError') === true) return [textPart(errorIn(blocks))];
    const structured = at(result, 'structuredContent') ?? undefined;
    const texts = blocks.length > 0 ? blocks.flatMap(textIn) : jsonOf(structured);
    return [textPart(withoutEnd(texts.join('\n\n'))), ...blocks.flatMap(imageIn)];
  },
};

function jsonOf(structured: Json | undefined): string[] {
  return structured === undefined ? [] : [stringifyJson(structured)];
}

function errorIn(blocks: JsonObject[]): string {
  const texts = blocks.map((block) => stringAt(block, 'text')).filter((text) => text?.trim());
  return texts.join('\n\n') || 'MCP tool returned an error';
}

/** Audio and links to resources are dropped without a note. */
function textIn(block: JsonObject): string[] {
  const text = stringAt(block, 'text') ?? stringAt(block, 'resource', 'text');
  if (text !== undefined) return [text];
  const blob = stringAt(block, 'resource', 'blob');
  if (!blob || imageIn(block).length > 0) return [];
  const uri = stringAt(block, 'resource', 'uri') ?? '';
  const type = stringAt(block, 'resource', 'mimeType') ?? 'application/octet-stream';
  return [
    `[Binary MCP resource omitted: ${uri} (${type}, ${sizeOf(blob)}) is not a supported attachment type]`,
  ];
}

function sizeOf(base64: string): string {
  const bytes = Math.floor((base64.replace(/[\s=]/g, '').length * 3) / 4);
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.ceil(bytes / 1024)} KB` : `${Math.ceil(bytes / 1024 ** 2)} MB`;
}

/** Only whole lines are kept, so a result of one long line is lost entirely. */
function withoutEnd(text: string): string {
  const lines = text.split('\n');
  const kept: string[] = [];
  let bytes = -1;
  for (const line of lines.slice(0, MAX_LINES)) {
    bytes += byteLength(line) + 1;
    if (bytes <= MAX_BYTES) kept.push(line);
  }
  if (kept.length === lines.length) return text;
  const start = kept.join('\n');
  const lost =
    bytes > MAX_BYTES
      ? `${byteLength(text) - byteLength(start)} bytes`
      : `${lines.length - kept.length} lines`;
  return `${start}\n\n...${lost} truncated...`;
}
