import { msg } from '@/lib/i18n/text';
import {
  at,
  isNumber,
  isObject,
  objectAt,
  stringAt,
  type Json,
  type JsonPath,
} from '@/lib/json/value';
import { DATA_KEYWORDS } from '@/lib/schema/subschemas';
import { itemAskedFor } from './lists';
import { encodeBase64 } from './media';

// Over HTTP in the modern era, arguments marked `x-mcp-header` are mirrored into headers. The SDK
// does so only for calls that it also validates, and drops a tool whose marks are wrong.

const MARK = 'x-mcp-header';
const HEADER_TOKEN = /^[\w!#$%&'*+.^`|~-]+$/;

interface Mark {
  name: Json;
  type: Json | undefined;
  /** Undefined unless the mark is reached through `properties` keywords only. */
  path: JsonPath | undefined;
}

function marksIn(schema: Json, path: JsonPath | undefined): Mark[] {
  if (Array.isArray(schema)) return schema.flatMap((part) => marksIn(part, undefined));
  if (!isObject(schema)) return [];
  return Object.entries(schema).flatMap(([key, value]) => {
    if (key === MARK)
      return [{ name: value, type: schema.type, path: path?.length ? path : undefined }];
    if (key !== 'properties') return DATA_KEYWORDS.includes(key) ? [] : marksIn(value, undefined);
    return Object.entries(objectAt(value) ?? {}).flatMap(([name, part]) =>
      marksIn(part, path && [...path, name]),
    );
  });
}

/** The reason why clients must refuse a tool with this schema, or undefined if it is valid. */
export function paramHeaderFault(inputSchema: Json | undefined): string | undefined {
  const seen = new Set<string>();
  for (const { name, type, path } of marksIn(inputSchema ?? null, [])) {
    const fault = (reason: string): string =>
      msg`The x-mcp-header ${JSON.stringify(name)} ${reason}, so over HTTP clients must refuse this tool.`;
    if (typeof name !== 'string' || !HEADER_TOKEN.test(name))
      return fault(msg`is not a valid header name`);
    if (!path) return fault(msg`is not on a property that is reached through "properties" only`);
    if (type !== 'string' && type !== 'integer' && type !== 'boolean')
      return fault(msg`is not on a string, an integer or a boolean`);
    if (seen.has(name.toLowerCase())) return fault(msg`is used twice`);
    seen.add(name.toLowerCase());
  }
  return undefined;
}

export function paramHeaders(
  inputSchema: Json | undefined,
  args: Json | undefined,
): Record<string, string> {
  return Object.fromEntries(
    marksIn(inputSchema ?? null, []).flatMap(({ name, path }) => {
      const value = path && at(args, ...path);
      const isPrimitive =
        typeof value === 'string' || typeof value === 'boolean' || isNumber(value);
      return isPrimitive && typeof name === 'string'
        ? [[`Mcp-Param-${name}`, headerValue(String(value))]]
        : [];
    }),
  );
}

/** The headers by which a gateway routes a modern request without reading its body. */
export function routingHeaders(method: string, params: Json): Record<string, string> {
  const name = method.startsWith('tasks/')
    ? stringAt(params, 'taskId')
    : itemAskedFor(method, params)?.address;
  return {
    'Mcp-Method': headerValue(method),
    ...(name !== undefined && { 'Mcp-Name': headerValue(name) }),
  };
}

function headerValue(text: string): string {
  const isPlain = /^[!-~](?:[ -~]*[!-~])?$/.test(text) && !/^=\?base64\?.*\?=$/.test(text);
  return isPlain ? text : `=?base64?${encodeBase64(text)}?=`;
}
