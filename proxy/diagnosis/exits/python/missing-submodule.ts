import { dirname, join } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { didYouMean } from '@/lib/text/near-match';
import { statsOf } from '@/proxy/io/file-stats';
import type { ExitHint, FailedStart } from '../hint';
import { knownDistribution } from './distributions';
import { howToInstall } from './install';
import { askPython } from './interpreter';
import { importRootOf, moduleAt, modulesIn } from './project-files';
import { isLibrary, serverPathsOf } from './traceback';

/** A package was found, but lacks the imported submodule. */
export const missingSubmodule: ExitHint = {
  pattern: /No module named '([\p{L}\d_.]+)\.([\p{L}\d_]+)'/u,
  async explain([parent = '', child = ''], failed) {
    const name = `${parent}.${child}`;
    const python = await askPython(failed, [name]);
    const {
      path,
      distribution,
      isNamespace,
      isStandard,
      children = [],
    } = python?.modules[name] ?? {};
    const { folder, project } = serverPathsOf(failed);
    const isInstalled = isStandard === true || isLibrary(path ?? '');
    if (!isInstalled || moduleAt(folder, parent)) return explainOwnPackage(parent, child, failed);
    if (!python) return undefined;

    const own = importRootOf(name, project);
    if (own)
      return msg`Python found the installed "${parent}" in ${String(path)} before your own in ${own}. Give yours another name, or if both are your project, install it again as editable.`;
    const known = knownDistribution(name);
    if (isNamespace && known)
      return msg`"${name}" comes from the package ${known}, which this Python lacks. To install it, ${howToInstall(known, python, failed)}`;
    if (isNamespace)
      return msg`Several packages share the name "${parent}", and none that is installed has "${child}". Find the one on PyPI that does, and install it for ${python.executable}.`;
    const owner = distribution
      ? msg`The installed ${distribution.name} ${distribution.version}`
      : msg`The "${parent}" of Python ${python.version}`;
    const advice = child.startsWith('_')
      ? ` ${msg`Such a module is often compiled, so the package may have been installed for another Python. Recreate the environment.`}`
      : didYouMean(child, children) ||
        ` ${msg`The code that imports it was written for another version. Use that version, or change the import.`}`;
    return msg`${owner} has no module "${name}".${advice}`;
  },
};

/** Explains the failure if `parent` is one of the project's own modules. */
export function explainOwnPackage(
  parent: string,
  child: string,
  failed: FailedStart,
): string | undefined {
  const { folder, project } = serverPathsOf(failed);
  const near = moduleAt(folder, parent);
  const importRoot = near ? folder : importRootOf(parent, project);
  if (importRoot === undefined) return undefined;
  const found = near ?? join(importRoot, ...parent.split('.'));
  if (statsOf(found)?.isDirectory())
    return msg`Your package "${parent}" has no file ${child}.py in ${found}.${didYouMean(child, modulesIn(found)) || ` ${msg`Correct the import, or add the file.`}`}`;
  const hidden = importRootOf(`${parent}.${child}`, project);
  return hidden
    ? msg`Python took ${found} for your package "${parent}" in ${hidden}. Give that file another name.`
    : msg`"${parent}" is a single file in ${dirname(found)}, so it has no module "${child}". Import from "${parent}" itself.`;
}
