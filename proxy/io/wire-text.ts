import { isUtf8 } from 'node:buffer';
import type { WireText } from '@/lib/trace/events';

export function wireText(bytes: Buffer): WireText {
  const raw = bytes.toString();
  return isUtf8(bytes) ? { raw } : { raw, rawBase64: bytes.toString('base64') };
}

/** A masked text loses its exact bytes, which would still hold what was masked. */
export function withRaw(text: WireText, raw: string): WireText {
  return raw === text.raw ? text : { raw };
}

const LINE_FEED = Buffer.from('\n');

export function withLineFeed(line: Buffer): Buffer {
  return Buffer.concat([line, LINE_FEED]);
}
