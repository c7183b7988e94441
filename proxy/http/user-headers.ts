import { unescape } from 'node:querystring';
import { parseHeader } from '@/lib/target/pairs';
import type { ServerSpec } from '@/lib/target/spec';
import { hasOwnCredential } from '@/lib/target/target';

/** The user's headers for a server. Moves `user:password@` out of `url`, into Authorization, unless that is given. */
export function userHeaders(url: URL, { headers = {} }: ServerSpec): Record<string, string> {
  // Validate a config's headers here, because the HTTP library's error would quote their values.
  const given = Object.entries(headers).map((header) => parseHeader(header.join(':')));
  const userInfo = takeUserInfo(url);
  return { ...(!hasOwnCredential({ headers }) && userInfo), ...Object.fromEntries(given) };
}

export function takeUserInfo(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const credential = unescape(`${url.username}:${url.password}`);
  url.username = url.password = '';
  return { authorization: `Basic ${Buffer.from(credential).toString('base64')}` };
}
