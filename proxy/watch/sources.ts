import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import type { ServerSpec } from '@/lib/target/spec';
import { ancestors, expandHome, nearestWith } from '@/proxy/io/paths';

const PROJECT_MARKS = ['package.json', 'pyproject.toml', 'requirements.txt', '.git'];
const NOT_SOURCE =
  /^(?:\..+|node_modules|__pycache__|site-packages|dist|build|out|coverage|target)$/;

/** What to watch for a server. */
export interface Sources {
  roots: string[];
  /** The server's own file, which it is never suspected of writing. */
  entry?: string;
  includesFile: (path: string) => boolean;
  entersFolder: (path: string) => boolean;
}

export function sourcesOf({ target, watch, cwd }: ServerSpec): Sources | undefined {
  const base = resolve(expandHome(cwd ?? '.'));
  if (watch === false) return undefined;
  if (watch) return matching(watch, base);
  if (target.kind !== 'file') return undefined;
  return around(join(...splitAtExisting(resolve(base, expandHome(target.path)))));
}

/** The longest start of a path that exists, and the rest. The watcher follows no link, so this does. */
function splitAtExisting(path: string): [existing: string, rest: string] {
  const existing = ancestors(path).find((start) => existsSync(start));
  return existing === undefined ? ['', path] : [realpathSync(existing), relative(existing, path)];
}

/** Only code counts, which already leaves out the data and logs that a server writes. */
function around(file: string): Sources {
  const project = nearestWith(dirname(file), ...PROJECT_MARKS);
  const isProject = project !== undefined && project !== homedir();
  const code = /\.py$/i.test(file) ? /\.py$/i : /\.[mc]?[jt]sx?$/i;
  // A file outside any project may lie in a home or download folder, which is not all its source.
  const isInReach = (folder: string): boolean => isProject || dirname(folder) === dirname(file);
  return {
    roots: [isProject ? project : dirname(file)],
    entry: file,
    includesFile: (path) => code.test(path) && !basename(path).startsWith('.'),
    // Build output is watched if that is where the server's own file is.
    entersFolder: (path) =>
      file.startsWith(join(path, sep)) ||
      (isInReach(path) && !(NOT_SOURCE.test(basename(path)) || isEnvironment(path))),
  };
}

function matching(globs: string[], base: string): Sources {
  const forward = (path: string): string => path.split(sep).join('/');
  const patterns = globs.map((glob) => {
    // The name of a folder that exists, such as `Program Files (x86)`, is no pattern.
    const [existing, pattern] = splitAtExisting(resolve(base, glob));
    const { base: fixed, glob: rest } = picomatch.scan(forward(pattern));
    // A plain path stands for that file, or for all in that folder.
    return { root: resolve(existing, fixed), matches: rest === '' ? () => true : picomatch(rest) };
  });
  const roots = patterns.map(({ root }) => root);
  return {
    roots,
    includesFile: (path) =>
      patterns.some(
        ({ root, matches }) =>
          (path + sep).startsWith(root + sep) && matches(forward(relative(root, path))),
      ),
    entersFolder: (path) =>
      roots.some((root) => (root + sep).startsWith(path + sep)) ||
      !(/^(?:\.git|node_modules)$/.test(basename(path)) || isEnvironment(path)),
  };
}

function isEnvironment(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg')) || existsSync(join(folder, 'conda-meta'));
}
