import { join } from 'node:path';
import { escapeRegExp } from '@/lib/text/literal-pattern';
import { statsOf } from '@/proxy/io/file-stats';
import { namesIn, textOf } from '@/proxy/io/read-if-present';
import { INLINE_METADATA } from '@/proxy/launch/python-project';

const NOT_SOURCE = /^(?:\..+|__pycache__|node_modules|site-packages|venv|env|build|dist)$/;
const SEARCH_DEPTH = 3;
const MAX_SEARCHED_FOLDERS = 500;

export function hasInlineMetadata(file: string): boolean {
  return INLINE_METADATA.test(textOf(file));
}

/** The names that can be imported from a folder. */
export function modulesIn(folder: string): string[] {
  return namesIn(folder)
    .map((name) => name.replace(/\.py$/, ''))
    .filter((name) => !name.includes('.') && moduleAt(folder, name));
}

/** The path of a dotted name under `folder`: a .py file, or a folder that has .py files. */
export function moduleAt(folder: string, name: string): string | undefined {
  const path = join(folder, ...name.split('.'));
  if (statsOf(`${path}.py`)?.isFile()) return `${path}.py`;
  return namesIn(path).some((entry) => entry.endsWith('.py')) ? path : undefined;
}

/** The folder in a project, nearest its root, from which a dotted name can be imported. */
export function importRootOf(name: string, project: string): string | undefined {
  let level = [project];
  for (let depth = 0; depth <= SEARCH_DEPTH; depth++) {
    const importRoot = level.find((folder) => moduleAt(folder, name));
    if (importRoot) return importRoot;
    level = level
      .flatMap((folder) =>
        namesIn(folder)
          .filter((entry) => !NOT_SOURCE.test(entry))
          .map((entry) => join(folder, entry)),
      )
      .filter((path) => statsOf(path)?.isDirectory() && !statsOf(join(path, 'pyvenv.cfg')))
      .slice(0, MAX_SEARCHED_FOLDERS);
  }
  return undefined;
}

/** How a requirements.txt or pyproject.toml asks for a distribution, such as `httpx>=0.27`. */
export function requirementIn(file: string, distribution: string): string | undefined {
  const name = distribution.split(/[-_.]/).map(escapeRegExp).join('[-_.]');
  const requirement = `(${name}(?:\\[[\\w, -]*\\])?(?: *[<>=~!][\\w<>=~!.,* ]*)?)`;
  // In TOML it is an item of a list, and not the value of a key such as `name`.
  const pattern = file.endsWith('.toml')
    ? `[[,]\\s*["']${requirement}[;"']`
    : `^${requirement}\\s*(?:[;#\\\\]|$)`;
  return new RegExp(pattern, 'im').exec(textOf(file))?.[1]?.trim();
}
