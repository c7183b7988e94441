import { isLoopbackHost } from '@/lib/target/loopback';

const URL_IN_TEXT = /https?:\/\/(?:\[[\da-f:]+\]|[\w.-]+):\d+(?:\/[\w./~%-]*)?/gi;
const PORT_IN_TEXT =
  /(?:\b(?:listening|running|serving|started)\b.{0,40}?\bport|端口)[:： ]*(\d{2,5})\b/i;
const EVERY_INTERFACE = ['0.0.0.0', '[::]'];

/** The address on this machine that a line of a server's output says it listens on. */
export function printedAddress(line: string): string | undefined {
  const port = PORT_IN_TEXT.exec(line)?.[1];
  const candidates = [...(line.match(URL_IN_TEXT) ?? [])];
  if (port) candidates.push(`http://localhost:${port}`);
  for (const candidate of candidates.filter((text) => URL.canParse(text))) {
    const url = new URL(candidate.replace(/\.+$/, ''));
    if (EVERY_INTERFACE.includes(url.hostname)) url.hostname = 'localhost';
    if (isLoopbackHost(url.hostname)) return url.href;
  }
  return undefined;
}
