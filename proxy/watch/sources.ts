import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import picomatch from 'picomatch';
import type { ServerSpec } from '@/lib/target/spec';
import { ancestors, expandHome, fullPath, nearestWith } from '@/proxy/io/paths';
import { isViewFile } from './own-writes';

const PROJECT_MARKS = ['package.json', 'pyproject.toml', 'requirements.txt', '.git'];
const NOT_SOURCE =
  /^(?:\..+|node_modules|__pycache__|site-packages|dist|build|out|coverage|target)$/;

const BUILD_OUTPUT = /^(?:dist|build|out)$/;

/** What to watch for a server. */
export interface Sources {
  roots: string[];
  /** The server's main file. A change to it always counts as the user's save. */
  entry?: string;
  includesFile: (path: string) => boolean;
  entersFolder: (path: string) => boolean;
}

export function sourcesOf(
  { target, watch, cwd }: ServerSpec,
  { hasViews }: { hasViews: boolean },
): Sources | undefined {
  const base = fullPath(cwd ?? '.');
  if (watch === false) return undefined;
  if (watch) return globSources(watch, base);
  if (target.kind !== 'file') return undefined;
  return projectSources(join(...splitAtExisting(resolve(base, expandHome(target.path)))), hasViews);
}

/** Splits a path after its longest existing prefix. Resolves symlinks, as the watcher does not. */
function splitAtExisting(path: string): [existing: string, rest: string] {
  const existing = ancestors(path).find((start) => existsSync(start));
  return existing === undefined ? ['', path] : [realpathSync(existing), relative(existing, path)];
}

/** Watches only code files and views, which excludes the data and logs that a server writes. */
function projectSources(file: string, hasViews: boolean): Sources {
  const project = nearestWith(dirname(file), ...PROJECT_MARKS);
  const isProject = project !== undefined && project !== homedir();
  const code = /\.py$/i.test(file) ? /\.py$/i : /\.[mc]?[jt]sx?$/i;
  // Outside a project, go only one folder down: the file may be in a home or download folder.
  const isInScope = (folder: string): boolean => isProject || dirname(folder) === dirname(file);
  const root = isProject ? project : dirname(file);
  // Build output is source if that is where the server's own file is.
  const holdsEntry = (folder: string): boolean => file.startsWith(join(folder, sep));
  const isBuildOutput = (folder: string): boolean =>
    BUILD_OUTPUT.test(basename(folder)) && !holdsEntry(folder);
  // A bundler writes a view some time after its source was saved.
  const isBuiltView = (folder: string): boolean => hasViews && isBuildOutput(folder);
  return {
    roots: [root],
    entry: file,
    includesFile: (path) =>
      !basename(path).startsWith('.') &&
      (isViewFile(path)
        ? hasViews
        : code.test(path) && !ancestors(dirname(path)).some(isBuiltView)),
    entersFolder: (path) =>
      holdsEntry(path) ||
      (isInScope(path) &&
        (isBuiltView(path) || !(NOT_SOURCE.test(basename(path)) || isPythonEnvironment(path)))),
  };
}

function globSources(globs: string[], base: string): Sources {
  const forward = (path: string): string => path.split(sep).join('/');
  const patterns = globs.map((glob) => {
    // The name of an existing folder, such as `Program Files (x86)`, is not a pattern.
    const [existing, pattern] = splitAtExisting(resolve(base, glob));
    const { base: fixed, glob: rest } = picomatch.scan(forward(pattern));
    // A path with no glob matches that file, or everything in that folder.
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
      !(/^(?:\.git|node_modules)$/.test(basename(path)) || isPythonEnvironment(path)),
  };
}

function isPythonEnvironment(folder: string): boolean {
  return existsSync(join(folder, 'pyvenv.cfg')) || existsSync(join(folder, 'conda-meta'));
}
