import type { ApiKind } from './api';

const ENDPOINTS: [path: RegExp, api: ApiKind][] = [
  [/\/chat\/completions\/*$/, 'chat-completions'],
  [/\/messages\/*$/, 'messages'],
  [/\/responses\/*$/, 'responses'],
];

/**
 * Reads an address as people copy it. One that ends in an API's own path loses that path, and names
 * the API. Undefined if it is no HTTP address.
 */
export function readBaseUrl(text: string): { baseUrl: string; api?: ApiKind } | undefined {
  const url = URL.parse(text.trim());
  if (!url || !/^https?:$/.test(url.protocol)) return undefined;
  const [path, api] = ENDPOINTS.find(([ending]) => ending.test(url.pathname)) ?? [/\/+$/];
  const { origin, username, password, search } = url;
  const user = username || password ? `//${username}${password && ':'}${password}@` : '//';
  const start = origin.replace('//', () => user);
  return { baseUrl: start + url.pathname.replace(path, '') + search, api };
}

export function apiAtPath(path: string): ApiKind | undefined {
  return ENDPOINTS.find(([ending]) => ending.test(path))?.[1];
}
