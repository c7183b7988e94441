import * as sdk from '@modelcontextprotocol/core';
import * as z from 'zod';
import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { CORE_LIST_KINDS, LISTS, type CoreListKind } from '@/lib/protocol/lists';
import { readServerInfo } from '@/lib/protocol/server-info';
import { GET_SKILL, READ_DIRECTORY } from '@/lib/protocol/skills';
import { describeSchema } from '@/lib/schema/describe';
import { alternativesOf, typedValue } from '@/lib/schema/typed-text';
import { didYouMean } from '@/lib/text/near-match';
import type { Driver } from '@/proxy/driver/driver';
import { listedDefinition } from '@/proxy/driver/listed';
import { parseObject } from '../json-operand';
import { appInfoOf, describeEveryApp, describeOneApp } from './app-info';
import { jsonOrText, objectOf, pairsOf, type OfficialFlags } from './arguments';
import { READING_METHODS } from './combinations';
import { directoryRead, skillGet, skillList } from './skills';
import { normalized, requesting, requireFlag, resultOf, type Output, type Work } from './work';

const LEGACY_ITEMS: Record<CoreListKind, z.ZodType> = {
  tools: toolSchemaWith(sdk.ToolSchema.shape.inputSchema),
  resources: sdk.ResourceSchema,
  templates: sdk.ResourceTemplateSchema,
  prompts: sdk.PromptSchema,
};
const MODERN_ITEMS = {
  ...LEGACY_ITEMS,
  tools: toolSchemaWith(
    z.looseObject({ $schema: z.string().optional(), type: z.unknown().optional() }),
  ),
};

function toolSchemaWith(schema: z.ZodType): z.ZodType {
  return sdk.ToolSchema.extend({ inputSchema: schema, outputSchema: schema.optional() });
}

/** Each entry validates its flags at once, and returns the work to do with the server. */
const METHODS = new Map<string, (flags: OfficialFlags) => Work>([
  ['initialize', () => describeServer],
  ...CORE_LIST_KINDS.map((kind) => [LISTS[kind].method, () => listing(kind)] as const),
  ['tools/call', toolCall],
  [
    'resources/read',
    ({ uri }) =>
      requesting(
        'resources/read',
        { uri: requireFlag(uri, '--uri') },
        sdk.ReadResourceResultSchema,
      ),
  ],
  ['prompts/get', promptGet],
  ['logging/setLevel', setLevel],
  [LISTS.skills.method, skillList],
  [GET_SKILL, skillGet],
  [READ_DIRECTORY, directoryRead],
]);

export function workFor(flags: OfficialFlags): Work {
  const method = requireFlag(flags.method, '--method');
  if (flags.appInfo) return method === 'tools/list' ? describeEveryApp : describeOneApp(flags);
  const prepare = METHODS.get(method);
  if (prepare) return prepare(flags);
  const names = [...METHODS.keys(), ...READING_METHODS];
  throw new InputError(
    `--cli has no method ${method}.${didYouMean(method, names)} It has ${names.join(', ')}. For others, use mcp-inspect send.`,
  );
}

async function describeServer(driver: Driver): Promise<Output> {
  const { response, protocolVersion } = await driver.connected();
  const { identity, capabilities, instructions } = readServerInfo(
    driver.connection.trace.resultAt(response),
  );
  const result = {
    serverInfo: normalized(identity, sdk.ImplementationSchema),
    protocolVersion,
    capabilities: normalized(capabilities, sdk.ServerCapabilitiesSchema),
    ...(instructions !== undefined && { instructions }),
  };
  return { result };
}

function listing(kind: CoreListKind): Work {
  const { key } = LISTS[kind];
  return async (driver) => {
    const items = arrayAt(await driver.list(kind), key) ?? [];
    const schema = (driver.connection.session.isModern ? MODERN_ITEMS : LEGACY_ITEMS)[kind];
    return { result: { [key]: items.map((item) => normalized(item, schema)) } };
  };
}

function toolCall({ toolName, toolArg, toolArgsJson, toolMetadata, format }: OfficialFlags): Work {
  const name = requireFlag(toolName, '--tool-name');
  const [pairs, meta] = [pairsOf(toolArg), objectOf(toolMetadata)];
  const whole =
    toolArgsJson === undefined ? undefined : parseObject(toolArgsJson, '--tool-args-json');
  return async (driver) => {
    const tool = await listedDefinition(driver, 'tools', name);
    const appInfo = format === 'json' ? await appInfoOf(driver, tool) : undefined;
    const schema = at(tool, 'inputSchema') ?? true;
    const args =
      whole ?? Object.fromEntries(pairs.map(([key, text]) => [key, argumentOf(schema, key, text)]));
    const params = { name, arguments: args, ...(toolMetadata && { _meta: meta }) };
    const result = await resultOf(driver, 'tools/call', params, sdk.CallToolResultSchema);
    return { result, ...(appInfo?.hasApp === true && { appInfo }) };
  };
}

/** A JSON-quoted value stays a string if the schema allows. A value of the wrong type is still sent. */
function argumentOf(schema: Json, key: string, text: string): Json {
  const read = jsonOrText(text);
  const fields = alternativesOf([describeSchema(schema)])
    .flatMap((field) => (field.kind === 'object' ? field.properties : []))
    .flatMap((property) => (property.key === key ? property.field() : []));
  const takesString = alternativesOf(fields).some(({ kind }) => kind === 'string');
  if (typeof read === 'string' && takesString) return read;
  const typed = typedValue(fields, stringAt(read) ?? text);
  return typed === undefined ? read : typed;
}

function promptGet({ promptName, promptArgs }: OfficialFlags): Work {
  const args = Object.entries(objectOf(promptArgs)).map(
    ([key, value]) => [key, stringAt(value) ?? stringifyJson(value)] as const,
  );
  const params = {
    name: requireFlag(promptName, '--prompt-name'),
    arguments: Object.fromEntries(args),
  };
  return requesting('prompts/get', params, sdk.GetPromptResultSchema);
}

function setLevel({ logLevel }: OfficialFlags): Work {
  const send = requesting(
    'logging/setLevel',
    { level: requireFlag(logLevel, '--log-level') },
    sdk.ResultSchema,
  );
  return async (driver) => {
    await send(driver);
    return { result: {} };
  };
}
