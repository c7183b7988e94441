import { unescape } from 'node:querystring';

/** Moves `user:password@` out of a URL, into the header that carries it. */
export function takeUserInfo(url: URL): Record<string, string> {
  if (!url.username && !url.password) return {};
  const credential = unescape(`${url.username}:${url.password}`);
  url.username = url.password = '';
  return { authorization: `Basic ${Buffer.from(credential).toString('base64')}` };
}
