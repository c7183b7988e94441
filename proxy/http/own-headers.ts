import { unescape } from 'node:querystring';
import { parseHeader } from '@/lib/target/pairs';
import type { ServerSpec } from '@/lib/target/spec';

/** The headers that the user has given for a server. The URL loses its `user:password@` to them. */
export function ownHeaders(url: URL, { headers = {} }: ServerSpec): Record<string, string> {
  // A config's headers have not been checked yet, and the library's complaint would quote them.
  const given = Object.entries(headers).map((header) => parseHeader(header.join(':')));
  return { ...takeUserInfo(url), ...Object.fromEntries(given) };
}

function takeUserInfo(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const credential = unescape(`${url.username}:${url.password}`);
  url.username = url.password = '';
  return { authorization: `Basic ${Buffer.from(credential).toString('base64')}` };
}
