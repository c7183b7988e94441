import { english, msg } from '@/lib/i18n/text';
import { mapValues } from '@/lib/json/map-values';
import { stringifyJson, tryParseJson } from '@/lib/json/text';
import {
  at,
  isObject,
  objectAt,
  stringAt,
  typeOf,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { formatInteger } from '@/lib/text/units';
import type { AnsweredCall, HostProfile } from './profile';
import { contentOf, imageIn, sdkErrorText, textPart } from './results';

const MAX_NAME_LENGTH = 63;
const KEPT_AT_START = 8000;
const KEPT_AT_END = 32_000;
/** The wording is the host's, because it decides how often a model sets the argument. */
const ADDED = {
  wait_for_previous: {
    type: 'boolean',
    description: english`Set to true to wait for all previously requested tools in this turn to complete before starting. Set to false (or omit) to run in parallel. Use true when this tool depends on the output of previous tools.`,
  },
};

export const geminiCli: HostProfile = {
  id: 'gemini-cli',
  name: 'Gemini CLI',
  version: '0.72.0',
  leavesOut: msg`This leaves out Gemini CLI's own prompt and tools, its check of arguments, files other than images, and where a cut result is saved. It does not use Gemini's API: instructions go in the system prompt, and each response goes as JSON text.`,
  offersAppTools: true,
  nameFor(server, tool) {
    const name = `${server}_${tool}`.replace(/^(?:mcp_)?/, 'mcp_').replace(/[^\w.:-]/g, '_');
    return name.length > MAX_NAME_LENGTH ? `${name.slice(0, 30)}...${name.slice(-30)}` : name;
  },
  schemaFor(schema) {
    const rewritten = objectAt(withNullable(schema));
    return { ...rewritten, properties: { ...objectAt(rewritten, 'properties'), ...ADDED } };
  },
  addedArguments: Object.keys(ADDED),
  instructionsFor: (servers) =>
    servers
      .map(
        ({ name, instructions }) =>
          english`The following are instructions provided by the tool server '${name}':\n---[start of server instructions]---\n${instructions}\n---[end of server instructions]---`,
      )
      .join('\n\n'),
  refuses: (result) => refusedValueIn(result) !== undefined,
  resultFor(call) {
    const failure = failureOf(call);
    if (failure !== undefined) return [textPart(stringifyJson({ error: failure }))];
    const blocks = contentOf(call.result);
    const output = outputOf(blocks, call.tool);
    return [textPart(stringifyJson(output ? { output } : {})), ...blocks.flatMap(imageIn)];
  },
};

/** `"type": ["string", "null"]` becomes `"type": "string", "nullable": true`, at any depth. */
function withNullable(value: Json): Json {
  if (Array.isArray(value)) return value.map(withNullable);
  if (!isObject(value)) return value;
  const types = Array.isArray(value.type) && value.type.length === 2 ? value.type : [];
  const type = types.includes('null') && types.find((other) => other !== 'null');
  return {
    ...mapValues(value, withNullable),
    ...(typeof type === 'string' && { type, nullable: true }),
  };
}

/** The host takes a first text that is JSON for the missing structuredContent, which must be an object. */
function refusedValueIn(result: Json | undefined): Json | undefined {
  if (at(result, 'structuredContent')) return undefined;
  const value = tryParseJson(stringAt(result, 'content', 0, 'text') ?? '');
  return isObject(value) ? undefined : value;
}

function failureOf({
  tool: name,
  arguments: args,
  result,
  error,
}: AnsweredCall): string | undefined {
  const refused = refusedValueIn(result);
  const message =
    error === undefined ? refused !== undefined && refusalOf(refused) : sdkErrorText(error);
  if (!message && at(result, 'isError') !== true) return undefined;
  const response = message ? { error: { message, isError: true } } : (result ?? null);
  return `MCP tool '${name}' reported tool error for function call: ${stringifyJson({ name, args })} with response: ${stringifyJson([{ functionResponse: { name, response } }])}`;
}

function refusalOf(value: Json): string {
  const message = english`Invalid input: expected record, received ${typeOf(value)}`;
  const path = ['structuredContent'];
  return stringifyJson([{ expected: 'record', code: 'invalid_type', path, message }], 2);
}

function outputOf(blocks: JsonObject[], tool: string): string {
  const audio = blocks.filter(({ type }) => type === 'audio');
  const types = [...new Set(audio.map((block) => stringAt(block, 'mimeType')))].join(', ');
  const text = [
    types &&
      `[SYSTEM: Binary content (${types}) stripped from response due to protocol limitations.]`,
    ...blocks.map((block) => textIn(block, tool)),
  ]
    .filter(Boolean)
    .join('\n');
  // A result of several blocks is not cut.
  return blocks.length === 1 ? withoutMiddle(text) : text;
}

function textIn(block: JsonObject, tool: string): string {
  const field = (...path: string[]): string | undefined => stringAt(block, ...path);
  const text = field('text') ?? field('resource', 'text');
  if (text !== undefined)
    return `<untrusted_context>\n${text.replaceAll('</untrusted_context>', '&lt;/untrusted_context&gt;')}\n</untrusted_context>`;
  if (block.type === 'resource_link')
    return english`Resource Link: ${field('title') ?? field('name') ?? ''} at ${field('uri') ?? ''}`;
  const kind = block.type === 'resource' ? 'embedded resource' : `${field('type') ?? ''} data`;
  const type = field('mimeType') ?? field('resource', 'mimeType') ?? 'application/octet-stream';
  return `[Tool '${tool}' provided the following ${kind} with mime-type: ${type}]`;
}

function withoutMiddle(text: string): string {
  const lost = text.length - KEPT_AT_START - KEPT_AT_END;
  if (lost <= 0) return text;
  return [
    english`Output too large. Showing first ${formatInteger(KEPT_AT_START)} and last ${formatInteger(KEPT_AT_END)} characters.`,
    text.slice(0, KEPT_AT_START),
    `\n... [${formatInteger(lost)} characters omitted] ...\n`,
    text.slice(-KEPT_AT_END),
  ].join('\n');
}
