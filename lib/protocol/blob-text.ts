import { mediaType } from './media';

const TEXT_TYPE =
  /^text\/|^application\/(?:.+\+|x-)?(?:json|jsonl|ndjson|xml|yaml|toml|javascript|sql|sh)$/;

export function isTextType(declaredType: string | undefined): boolean {
  return TEXT_TYPE.test(mediaType(declaredType) ?? '');
}

/** The encoding that a byte order mark or the type's `charset` names, or else UTF-8. */
export function encodingOf([first, second]: Uint8Array, declaredType: string | undefined): string {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  if (first === 0xfe && second === 0xff) return 'utf-16be';
  return /;\s*charset="?([\w.:-]+)/i.exec(declaredType ?? '')?.[1] ?? 'utf-8';
}

/** A blob's text, if its type is one of text and its bytes are valid in its encoding. */
export function blobText(bytes: Uint8Array, declaredType: string | undefined): string | undefined {
  if (!isTextType(declaredType)) return undefined;
  try {
    return new TextDecoder(encodingOf(bytes, declaredType), { fatal: true }).decode(bytes);
  } catch {
    return undefined;
  }
}
