import { msg } from '@/lib/i18n/text';
import { arrayAt, at, jsonEqual, objectAt, stringAt, type Json } from '@/lib/json/value';
import { harmlessChange, verbFor, type Finding } from './texts';

export function compareFrontMatter(old: Json | undefined, current: Json | undefined): Finding[] {
  return Object.keys({ ...objectAt(old), ...objectAt(current) }).flatMap((key) => {
    const [was, is] = [at(old, key), at(current, key)];
    return jsonEqual(was, is) ? [] : harmlessChange(key, was, is);
  });
}

/** A host may hold the URI of a file, and may decline a skill that has no digests. */
export function compareSkillFiles(
  skillUri: string,
  old: Json | undefined,
  current: Json | undefined,
): Finding[] {
  if (!Array.isArray(current))
    return [
      { breaking: Array.isArray(old), message: msg`lists no files, so it cannot be verified` },
    ];
  if (!Array.isArray(old)) return [{ breaking: false, message: msg`now lists its files` }];
  const folder = skillUri.slice(0, skillUri.lastIndexOf('/') + 1);
  const [before, after] = [filesByUri(old), filesByUri(current)];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((uri) => {
    const [was, is] = [before.get(uri), after.get(uri)];
    if (jsonEqual(was, is)) return [];
    const path = uri.startsWith(folder) ? uri.slice(folder.length) : uri;
    return { breaking: is === undefined, message: msg`file ${path} ${verbFor(was, is)}` };
  });
}

function filesByUri(files: Json): Map<string, Json> {
  return new Map(arrayAt(files)?.map((file) => [stringAt(file, 'uri') ?? '', file]));
}
