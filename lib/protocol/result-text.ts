import { stringifyJson } from '@/lib/json/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { formatBytes } from '@/lib/text/units';
import { blocksIn } from './content';

/** The decoded text content of a tool's, a resource's or a prompt's result. */
export function textsIn(result: Json | undefined): string[] {
  return partsOf(result).flatMap((part) => stringAt(part, 'text') ?? []);
}

/** The base64 data of a result's images, audio and blobs. */
export function base64In(result: Json | undefined): string[] {
  return partsOf(result).flatMap((part) => base64Of(part) ?? []);
}

/** A result as readable text. Binary content and links are summarized, unknown shapes are JSON. */
export function readableResult(result: Json): string {
  const messages = arrayAt(result, 'messages');
  if (messages?.length) {
    return messages
      .map(
        (message) =>
          `[${stringAt(message, 'role') ?? '?'}]\n${readablePart(unwrapped(at(message, 'content') ?? null))}`,
      )
      .join('\n\n');
  }
  const shown = partsOf(result).map(readablePart);
  const structured = at(result, 'structuredContent');
  if (structured !== undefined && textsIn(result).length === 0)
    shown.push(stringifyJson(structured, 2));
  return shown.length > 0 ? shown.join('\n') : stringifyJson(result, 2);
}

function partsOf(result: Json | undefined): Json[] {
  return [
    ...blocksIn(result).map(({ block }) => unwrapped(block)),
    ...(arrayAt(result, 'contents') ?? []),
  ];
}

function unwrapped(block: Json): Json {
  return at(block, 'type') === 'resource' ? (at(block, 'resource') ?? block) : block;
}

function base64Of(part: Json): string | undefined {
  return stringAt(part, 'data') ?? stringAt(part, 'blob');
}

function readablePart(part: Json): string {
  const [text, data] = [stringAt(part, 'text'), base64Of(part)];
  if (text !== undefined) return text;
  if (data === undefined && at(part, 'type') !== 'resource_link') return stringifyJson(part, 2);
  const facts = [
    stringAt(part, 'uri'),
    stringAt(part, 'mimeType'),
    data && formatBytes(Math.floor((data.replace(/==?$/, '').length * 3) / 4)),
  ];
  return `[${stringAt(part, 'type') ?? 'blob'}: ${facts.filter(Boolean).join(', ')}]`;
}
