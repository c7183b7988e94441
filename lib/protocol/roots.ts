import { wellFormed } from '@/lib/text/plain';

/** Converts a typed folder to a `file:` URI. Keeps a URI as is. Undefined for a relative path. */
export function rootUri(typed: string): string | undefined {
  const place = wellFormed(typed)
    // Explorer's Properties dialog copies a direction mark along with a path.
    .replace(/[\u202A-\u202E]/g, '')
    .trim()
    .replace(/^["“](.*)["”]$/, '$1')
    // Windows' prefix for long paths.
    .replace(/^\\\\\?\\(UNC\\)?/i, (_, isShare) => (isShare ? '\\\\' : ''));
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
