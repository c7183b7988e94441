export const MAIN_FILE = 'SKILL.md';
const MAX_DEPTH = 64;

/**
 * The one spelling that all ways of writing a URI share: `Q&A.md` and `Q%26A.md`, or `表.md` and
 * `%E8%A1%A8.md`. An encoded slash stays encoded, so that it never separates two segments.
 */
export function uriKey(uri: string): string {
  const href = URL.parse(uri)?.href ?? uri;
  return href.includes('%') ? href.split('/').map(decodeSegment).join('/') : href;
}

function decodeSegment(segment: string): string {
  try {
    return decodeURIComponent(segment).replace(/[%/?#]/g, encodeURIComponent);
  } catch {
    return segment;
  }
}

/** The key of a skill's folder. Undefined unless the URI is that of a SKILL.md in a named folder. */
export function folderOf(skillUri: string): string | undefined {
  const key = URL.canParse(skillUri) ? uriKey(skillUri) : '';
  const folder = key.endsWith(`/${MAIN_FILE}`) ? parentOf(key) : '';
  return /[^/:]$/.test(folder) && !/[?#]/.test(folder) ? folder : undefined;
}

function parentOf(key: string): string {
  return key.slice(0, Math.max(0, key.lastIndexOf('/')));
}

/** A file's path from a skill's folder. Undefined if the URI leads anywhere else. */
export function pathIn(folder: string | undefined, uri: string): string | undefined {
  const key = uriKey(uri);
  if (folder === undefined || !key.startsWith(`${folder}/`)) return undefined;
  const path = key.slice(folder.length + 1);
  const isPlain = path.split('/').every((segment) => !/^\.{0,2}$|%2F|[?#\0]/.test(segment));
  return isPlain ? path : undefined;
}

/** The keys of the folders that a URI is in, the nearest first. */
export function foldersAround(uri: string): string[] {
  const folders: string[] = [];
  for (
    let key = parentOf(uriKey(uri));
    key !== '' && folders.length < MAX_DEPTH;
    key = parentOf(key)
  )
    folders.push(key);
  return folders;
}
