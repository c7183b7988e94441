import { arrayAt, stringAt, type Json } from '@/lib/json/value';
import { decodeBase64 } from '@/lib/protocol/media';
import { uriKey } from './uri';

/** The part of a `resources/read` result that holds the file. A host takes no other. */
export function contentFor(result: Json | undefined, uri: string): Json | undefined {
  const key = uriKey(uri);
  return arrayAt(result, 'contents')?.find((one) => uriKey(stringAt(one, 'uri') ?? '') === key);
}

/** The bytes that a digest covers: a text as UTF-8, or a blob. Undefined if there is neither. */
export function bytesOf(content: Json | undefined): Uint8Array | undefined {
  const [text, blob] = [stringAt(content, 'text'), stringAt(content, 'blob')];
  if (text !== undefined) return new TextEncoder().encode(text);
  return blob === undefined ? undefined : decodeBase64(blob);
}

/** A file's text, also if it came as a blob. Undefined unless it is UTF-8. */
export function textOf(content: Json | undefined): string | undefined {
  const text = stringAt(content, 'text');
  const bytes = text === undefined ? bytesOf(content) : undefined;
  try {
    return bytes ? new TextDecoder('utf-8', { fatal: true }).decode(bytes) : text;
  } catch {
    return undefined;
  }
}
