import { sha1 } from '@noble/hashes/legacy';
import { bytesToHex } from '@noble/hashes/utils';

/** The first digits of a text's SHA-1. The page needs it too, where the built-in digest is asynchronous. */
export function nameHash(text: string, digits: number): string {
  return bytesToHex(sha1(text)).slice(0, digits);
}
