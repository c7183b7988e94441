import { english } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { MAX_MODEL_RESULT_LENGTH } from '@/lib/limits';
import type { Part } from '@/lib/model/api';
import { blocksIn } from '@/lib/protocol/content';
import { readableResult, textsIn } from '@/lib/protocol/result-text';
import { startOf } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';

/** The types of image that every API takes. */
const IMAGE_TYPES = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];
const MAX_IMAGE_LENGTH = 5_000_000;

/** What a model is given of a tool's, a resource's or a prompt's result. */
export function partsOfResult(result: Json): Part[] {
  const blocks = [
    ...blocksIn(result).map(({ block }) => block),
    ...(arrayAt(result, 'contents') ?? []),
  ];
  const parts = blocks.map(partOf);
  const structured = at(result, 'structuredContent');
  if (structured !== undefined && textsIn(result).length === 0)
    parts.push({ type: 'text', text: stringifyJson(structured) });
  return withinLimit(parts);
}

/** What a model is given of a view's message or context. Here, structured content is meant for the model. */
export function partsOfViewOutput(output: Json): Part[] {
  const [content = [], structuredContent] = [
    arrayAt(output, 'content'),
    at(output, 'structuredContent'),
  ];
  const structured = structuredContent === undefined ? [] : partsOfResult({ structuredContent });
  return [...partsOfResult({ content }), ...structured];
}

function partOf(block: Json): Part {
  const content = at(block, 'resource') ?? block;
  const mimeType = stringAt(content, 'mimeType') ?? '';
  const data = stringAt(content, 'data') ?? stringAt(content, 'blob');
  return data !== undefined && data.length <= MAX_IMAGE_LENGTH && IMAGE_TYPES.includes(mimeType)
    ? { type: 'image', mimeType, data }
    : { type: 'text', text: readableResult({ content: [block] }) };
}

/** Each later request repeats a result, so a huge one would fill the trace, and fit no model. */
export function withinLimit(parts: Part[]): Part[] {
  let room = MAX_MODEL_RESULT_LENGTH;
  const kept = parts.flatMap((part): Part[] => {
    if (part.type !== 'text') return [part];
    const text = startOf(part.text, Math.max(room, 0));
    room -= part.text.length;
    return text || room >= 0 ? [{ type: 'text', text }] : [];
  });
  if (room >= 0) return kept;
  return [
    ...kept,
    { type: 'text', text: english`[${formatInteger(-room)} more characters were cut]` },
  ];
}
