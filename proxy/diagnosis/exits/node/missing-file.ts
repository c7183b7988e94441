import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { nearMatch } from '@/lib/text/near-match';
import { namesIn } from '@/proxy/io/read-if-present';
import { buildAdvice, packageAround } from '@/proxy/launch/node-project';
import type { ExitHint } from '../hint';
import { importerIn, isDependency } from './importer';

const BUILD_OUTPUT = /^(?:dist|build|out|lib)$/;

/** An import, or the command itself, leads to a path where there is no file. */
export const missingFile: ExitHint = {
  pattern: /Cannot find (?:module|package) '((?:\.|\/|[A-Za-z]:\\|\\\\)[^']*)'/,
  explain([written = ''], failed) {
    const path = resolve(dirname(importerIn(failed)), written);
    const absent = msg`There is no file ${path}.`;
    if (existsSync(`${path}.js`))
      return msg`${absent} An ES module has to import a file with its extension. Add .js to that import.`;

    // A path that ends in a slash is a package's folder, whose "main" is missing.
    const owner = packageAround(/[\\/]$/.test(written) ? resolve(path, 'package.json') : path);
    const name = stringAt(owner?.manifest, 'name');
    // A workspace's package is a link in node_modules.
    const folder = owner && realpathSync(owner.folder);
    const suggestion = suggestFile(path);
    if (owner && folder && isDependency(folder + sep)) {
      const advice =
        suggestion ?? msg`Correct the import, or use the version that the code was written for.`;
      return msg`The installed ${name ?? 'package'} ${stringAt(owner.manifest, 'version') ?? ''} has no file ${relative(owner.folder, path)}. ${advice}`;
    }

    if (suggestion) return `${absent} ${suggestion}`;
    const isLinked = owner && folder !== owner.folder;
    const isOutput = owner && BUILD_OUTPUT.test(relative(owner.folder, path).split(sep)[0] ?? '');
    if (owner && folder && (isLinked || (isOutput && !existsSync(dirname(path)))))
      return [
        absent,
        name
          ? msg`Your package "${name}" has not been built.`
          : msg`The project has not been built.`,
        buildAdvice({ ...owner, folder }),
      ].join(' ');
    return existsSync(path.replace(/(?:\.js)?$/, '.ts'))
      ? msg`${absent} There is a TypeScript file of that name, which this Node does not look for. Build the project, or give mcp-inspect just the server's .ts file.`
      : msg`${absent} Check the path, and build the project if it needs building.`;
  },
};

function suggestFile(path: string): string | undefined {
  const stem = (name: string): string => name.replace(/\.[mc]?[jt]sx?$/, '');
  const match = nearMatch(stem(basename(path)), namesIn(dirname(path)).map(stem));
  return match && msg`Did you mean "${match}"?`;
}
