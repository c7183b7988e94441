import type { WireText } from './events';

export const BYTE_ORDER_MARK = '\uFEFF';

/**
 * The JSON that follows a body's byte order mark, if it has one. The mark is recorded as a piece of
 * the body and the JSON as a frame, so that the trace holds both and each view can parse the frame.
 */
export function afterByteOrderMark({ raw, rawBase64 }: WireText): WireText | undefined {
  if (!/^\uFEFF\s*[{[]/.test(raw)) return undefined;
  // The mark has three bytes, which are four characters of base64.
  return { raw: raw.slice(1), ...(rawBase64 && { rawBase64: rawBase64.slice(4) }) };
}
