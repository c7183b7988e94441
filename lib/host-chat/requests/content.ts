import { asText } from '@/lib/json/as-text';
import { stringifyJson } from '@/lib/json/text';
import { at, stringAt, type Json } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import { excerpt } from '@/lib/text/plain';
import { formatBytes } from '@/lib/text/units';
import type { HostTool } from '../request';

const DATA_URL = /^data:(image\/[\w.+-]+);base64,/;
const SCHEMA_KEYS = [
  'parameters',
  'input_schema',
  'parametersJsonSchema',
  'parameters_json_schema',
];
const OTHER_BLOCK_LENGTH = 500;
const BASE64 = /(?<="|;base64,)[A-Za-z\d+/]{40,}=*(?=")/g;
const CACHE_MARKER = /,?"cache_control":\{[^{}]*\}/;
const DESCRIBED_IMAGE = /^\{(?:"type":"(?:input_image|image_url|image)"|"fileData":.*"image\/)/;

/** Reads a message's content in any of the APIs: a string, a block, or a list of them. */
export function partsIn(content: Json | undefined): Part[] {
  return [content ?? []].flat().flatMap((block): Part | [] => {
    if (block === null) return [];
    const text =
      typeof block === 'string' ? block : (stringAt(block, 'text') ?? stringAt(block, 'refusal'));
    if (text !== undefined) return text === '' ? [] : { type: 'text', text };
    return imageIn(block) ?? { type: 'text', text: describeBlock(block) };
  });
}

function imageIn(block: Json): Part | undefined {
  const url = stringAt(block, 'image_url', 'url') ?? stringAt(block, 'image_url') ?? '';
  const [prefix, typeInUrl] = DATA_URL.exec(url) ?? [];
  if (prefix && typeInUrl)
    return { type: 'image', mimeType: typeInUrl, data: url.slice(prefix.length) };
  const inline = firstAt(block, 'source', 'inlineData', 'inline_data');
  const mimeType = stringAt(firstAt(inline, 'media_type', 'mimeType', 'mime_type'));
  const data = stringAt(inline, 'data');
  return mimeType?.startsWith('image/') && data ? { type: 'image', mimeType, data } : undefined;
}

/**
 * A file, a sound or an image by its address is shown as the start of its JSON. Its base64 is left
 * out, because the model does not get that as text.
 */
export function describeBlock(block: Json): string {
  // A cache marker moves from one request to the next, which must not count as a change.
  const text = stringifyJson(block)
    .replace(CACHE_MARKER, '')
    .replace(BASE64, ({ length }) => `… (${formatBytes(Math.floor((length * 3) / 4))})`);
  return excerpt(text, OTHER_BLOCK_LENGTH);
}

/** Whether a part is an image, or describes one that the request gives by its address. */
export function isImage(part: Part): boolean {
  return part.type === 'image' || DESCRIBED_IMAGE.test(part.text);
}

export function firstAt(value: Json | undefined, ...keys: string[]): Json | undefined {
  return keys.map((key) => at(value, key)).find((found) => found !== undefined);
}

/** Some APIs give a call's arguments as JSON text, and others as a value. */
export function argumentsText(value: Json | undefined): string {
  return asText(value ?? {});
}

/** A provider's own tool, such as a web search, is named by its type. */
export function toolIn(declared: Json, source: HostTool['source'] = 'api'): HostTool[] {
  const inner = firstAt(declared, 'function', 'custom') ?? declared;
  const name = stringAt(inner, 'name') ?? stringAt(declared, 'type');
  if (name === undefined) return [];
  const description = stringAt(inner, 'description');
  return [{ name, description, schema: firstAt(inner, ...SCHEMA_KEYS), source }];
}
