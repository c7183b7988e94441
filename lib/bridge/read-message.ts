import type { ProxyMessage } from './contract';

const LINE_FEED = 0x0a;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** A message is one line of JSON. Whatever follows a reply's line is its output's `enclosure`. */
export function readProxyMessage(bytes: Uint8Array): ProxyMessage {
  const end = bytes.indexOf(LINE_FEED);
  if (end < 0) return JSON.parse(decoder.decode(bytes)) as ProxyMessage;
  const reply = JSON.parse(decoder.decode(bytes.subarray(0, end))) as {
    id: number;
    output: object;
  };
  const enclosure = decoder.decode(bytes.subarray(end + 1));
  return { type: 'reply', id: reply.id, output: { ...reply.output, enclosure } };
}
