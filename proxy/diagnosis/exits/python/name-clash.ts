import { existsSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { PYTHON_SDKS } from '@/proxy/launch/python-project';
import type { ExitHint } from '../hint';
import { askPython } from './interpreter';
import { moduleAt, modulesIn } from './project-files';
import { tracebackFiles, serverPathsOf } from './traceback';

/** A user's module shadows the SDK, an installed package or the standard library. */
export const nameClash: ExitHint = {
  pattern: /^[ |]*((?:ModuleNotFound|Import|Attribute)Error: .*)/m,
  async explain([error = ''], failed) {
    const { folder } = serverPathsOf(failed);
    const files = tracebackFiles(failed);
    const suspects = modulesIn(folder).flatMap((name) => {
      const path = moduleAt(folder, name) ?? '';
      const isPackage = !path.endsWith('.py');
      // A folder without __init__.py never shadows a regular package.
      if (isPackage && !existsSync(join(path, '__init__.py'))) return [];
      const isImportedByOthers = files.some(
        (file, index) =>
          index > 0 && (file + sep).startsWith(path + sep) && isOutside(files[index - 1], folder),
      );
      const isNamed = error.includes(`'${name}'`) || error.includes(`'${name}.`);
      return isNamed || isImportedByOthers ? [{ name, path, isPackage }] : [];
    });
    if (suspects.length === 0) return undefined;

    const names = suspects.map(({ name }) => name);
    const python = await askPython(failed, names);
    for (const { name, path, isPackage } of suspects) {
      const other = python?.modules[name];
      // An installed package that is named like the user's package is usually that same project.
      const isInstalled = !isPackage && other?.distribution && dirname(other.path ?? '') !== folder;
      if (!PYTHON_SDKS.includes(name) && !other?.isStandard && !isInstalled) continue;
      const hidden = other?.isStandard
        ? msg`the standard module "${name}"`
        : msg`the package "${name}"`;
      return msg`Python imported your ${path} in place of ${hidden}. Give it another name, such as my_${basename(path)}, and change your own imports of it.`;
    }
    return undefined;
  },
};

function isOutside(file: string | undefined, folder: string): boolean {
  return file !== undefined && (!file.startsWith(folder + sep) || file.includes('site-packages'));
}
