/** A typed folder as a `file:` URI. A URI is kept as it is, and a relative path has none. */
export function rootUri(typed: string): string | undefined {
  const place = typed.trim().replace(/^"(.*)"$/, '$1');
  if (/^[a-z][a-z\d+.-]+:/i.test(place)) return place;
  const isWindows = /^(?:[a-z]:[\\/]|\\\\)/i.test(place);
  if (!isWindows && !place.startsWith('/')) return undefined;
  const path = place
    .split(isWindows ? /[\\/]/ : '/')
    .map(encodeURIComponent)
    .join('/');
  if (place.startsWith('\\\\')) return `file:${path}`;
  return isWindows ? `file:///${path.replace('%3A', ':')}` : `file://${path}`;
}
