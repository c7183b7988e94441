import {
  arrayAt,
  at,
  numberAt,
  objectAt,
  stringAt,
  type Json,
  type JsonObject,
} from '@/lib/json/value';
import { folderOf, MAIN_FILE, pathIn } from './uri';

/** What every host must accept for one skill. */
export const MAX_SKILL_FILES = 512;
export const MAX_SKILL_BYTES = 16 * 1024 * 1024;

export interface SkillFile {
  uri: string;
  /** From the skill's folder. Undefined for a file that is not in it. */
  path: string | undefined;
  digest: string | undefined;
  size: number | undefined;
}

/** An entry of `skills/list` or `skills/get`, however malformed. */
export interface Skill {
  entry: Json;
  uri: string;
  folder: string | undefined;
  name: string | undefined;
  frontMatter: JsonObject | undefined;
  /** Whether the server generates the files, and so lists none. */
  isDynamic: boolean;
  /** The files that the entry lists, in its order. */
  manifest: SkillFile[];
}

export function readSkill(entry: Json): Skill {
  const uri = stringAt(entry, 'uri') ?? '';
  const folder = folderOf(uri);
  return {
    entry,
    uri,
    folder,
    name: stringAt(entry, 'frontmatter', 'name'),
    frontMatter: objectAt(entry, 'frontmatter'),
    isDynamic: at(entry, 'resources') === 'dynamic',
    manifest: (arrayAt(entry, 'resources') ?? []).map((file) => {
      const uri = stringAt(file, 'uri') ?? '';
      const [digest, size] = [stringAt(file, 'digest'), numberAt(file, 'size')];
      return { uri, path: pathIn(folder, uri), digest, size };
    }),
  };
}

/** The listed files, and before them SKILL.md if the entry does not list it. */
export function filesOf({ uri, folder, manifest }: Skill): SkillFile[] {
  if (folder === undefined || manifest.some(({ path }) => path === MAIN_FILE)) return manifest;
  return [{ uri, path: MAIN_FILE, digest: undefined, size: undefined }, ...manifest];
}

export function totalSize({ manifest }: Skill): number {
  return manifest.reduce((sum, { size = 0 }) => sum + Math.max(0, size), 0);
}
