import * as sdk from '@modelcontextprotocol/core';
import * as z from 'zod';
import { InputError } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import {
  arrayAt,
  at,
  isObject,
  objectAt,
  stringAt,
  withKey,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { CORE_LIST_KINDS, LISTS, type CoreListKind } from '@/lib/protocol/lists';
import { readServerInfo } from '@/lib/protocol/server-info';
import { describeSchema } from '@/lib/schema/describe';
import { alternativesOf, typedValue } from '@/lib/schema/typed-text';
import { didYouMean } from '@/lib/text/near-match';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { listedDefinition } from '@/proxy/driver/listed';
import { parseObject } from '../json-operand';
import { jsonOrText, objectOf, pairsOf, type OfficialFlags } from './arguments';

type Work = (driver: Driver) => Promise<Json>;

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
]);

export function workFor(flags: OfficialFlags): Work {
  const method = requireFlag(flags.method, '--method');
  const prepare = METHODS.get(method);
  if (prepare) return prepare(flags);
  const names = [...METHODS.keys()];
  throw new InputError(
    `--cli has no method ${method}.${didYouMean(method, names)} It has ${names.join(', ')}. For others, use mcp-inspect send.`,
  );
}

async function describeServer(driver: Driver): Promise<Json> {
  const { response, protocolVersion } = await driver.connected();
  const { identity, capabilities, instructions } = readServerInfo(
    driver.connection.trace.resultAt(response),
  );
  return {
    serverInfo: normalized(identity, sdk.ImplementationSchema),
    protocolVersion,
    capabilities: normalized(capabilities, sdk.ServerCapabilitiesSchema),
    ...(instructions !== undefined && { instructions }),
  };
}

function listing(kind: CoreListKind): Work {
  const { key } = LISTS[kind];
  return async (driver) => {
    const items = arrayAt(await driver.list(kind), key) ?? [];
    const schema = (driver.connection.session.isModern ? MODERN_ITEMS : LEGACY_ITEMS)[kind];
    return { [key]: items.map((item) => normalized(item, schema)) };
  };
}

function toolCall({ toolName, toolArg, toolArgsJson, toolMetadata }: OfficialFlags): Work {
  const name = requireFlag(toolName, '--tool-name');
  const [pairs, meta] = [pairsOf(toolArg), objectOf(toolMetadata)];
  const whole =
    toolArgsJson === undefined ? undefined : parseObject(toolArgsJson, '--tool-args-json');
  return async (driver) => {
    const schema = at(await listedDefinition(driver, 'tools', name), 'inputSchema') ?? true;
    const args =
      whole ?? Object.fromEntries(pairs.map(([key, text]) => [key, argumentOf(schema, key, text)]));
    const params = { name, arguments: args, ...(toolMetadata && { _meta: meta }) };
    return requesting('tools/call', params, sdk.CallToolResultSchema)(driver);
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
    return {};
  };
}

function requesting(method: string, params: JsonObject, schema: z.ZodType): Work {
  return async (driver) => {
    const { result = null, error } = await driver.request(method, params);
    if (error === undefined)
      return normalized(
        isObject(result) ? withKey(result, 'resultType', undefined) : result,
        schema,
      );
    throw new Failure('error', {
      cause: stringAt(error, 'message') ?? stringifyJson(error),
      evidence: [],
      fix: '',
    });
  };
}

/** Orders keys by the SDK's schema, like the official Inspector. An invalid value is unchanged. */
function normalized(value: Json, schema: z.ZodType): Json {
  return objectAt(schema.safeParse(value).data as Json | undefined) ?? value;
}

function requireFlag(value: string | undefined, flag: string): string {
  if (value) return value;
  throw new InputError(`${flag} is missing.`);
}
