import { isUtf8 } from 'node:buffer';
import type { WireText } from '@/lib/trace/events';

export function wireText(bytes: Buffer): WireText {
  const raw = bytes.toString();
  return isUtf8(bytes) ? { raw } : { raw, rawBase64: bytes.toString('base64') };
}

const LINE_FEED = Buffer.from('\n');

export function withLineFeed(line: Buffer): Buffer {
  return Buffer.concat([line, LINE_FEED]);
}
