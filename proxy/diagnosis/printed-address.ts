import { isLoopbackHost } from '@/lib/target/loopback';

const URL_IN_TEXT = /https?:\/\/(?:\[[\da-f:]+\]|[\w.-]+):\d+(?:\/[\w./~%-]*)?/gi;
const PORTS_IN_TEXT = [
  /(?:\b(?:listening|running|serving|started)\b.{0,40}?\bport|端口)[:：= ]*(\d{2,5})\b/i,
  /(?:\blistening (?:on|at)|监听)[:： ]*(?:localhost:|127\.0\.0\.1:|0\.0\.0\.0:|\[::\]:)?(\d{2,5})\b(?![.:]\d)/i,
];
const EVERY_INTERFACE = ['0.0.0.0', '[::]'];
/** Lines about an upstream service, or about a sign-in callback that a probe would disturb. */
const OF_ANOTHER_SERVICE = /\bconnect(?:ing|ed) to\b|\bHTTP Request:|upstream|callback|redirect/i;

/** The loopback URL at which a line of output says that the server is listening. */
export function printedAddress(line: string): string | undefined {
  if (OF_ANOTHER_SERVICE.test(line)) return undefined;
  const port = PORTS_IN_TEXT.map((pattern) => pattern.exec(line)?.[1]).find(Boolean);
  const candidates = [...(line.match(URL_IN_TEXT) ?? [])];
  if (port) candidates.push(`http://localhost:${port}`);
  for (const candidate of candidates.filter((text) => URL.canParse(text))) {
    const url = new URL(candidate.replace(/(?<!\.)\.+$/, ''));
    if (EVERY_INTERFACE.includes(url.hostname)) url.hostname = 'localhost';
    if (isLoopbackHost(url.hostname)) return url.href;
  }
  return undefined;
}
