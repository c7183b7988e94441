import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { at, stringAt } from '@/lib/json/value';
import { ancestors } from '@/proxy/io/paths';
import { namesIn } from '@/proxy/io/read-if-present';
import {
  buildAdvice,
  declares,
  installedPackage,
  packageAround,
  packageIn,
  packageManagerOf,
  type NodePackage,
} from '@/proxy/launch/node-project';
import { commandLine, type ExitHint } from '../hint';
import { importerIn, isDependency, isSource, splitSpecifier } from './importer';

/** A bare name that was not found: a workspace's package, a file, or a package. */
export const missingPackage: ExitHint = {
  pattern: /Cannot find (?:package|module) '((?![./\\]|[A-Za-z]:)[^']+)'/,
  explain([specifier = ''], failed) {
    const importer = importerIn(failed);
    const [name, subpath] = splitSpecifier(specifier);
    const installed = installedPackage(name, dirname(importer));
    if (installed)
      return subpath
        ? msg`The installed ${name} ${stringAt(installed.manifest, 'version') ?? ''} has no file ${subpath.slice(1)}. Correct the import, or use the version that the code was written for.`
        : msg`The package "${name}" is installed, but its main file is missing. ${buildAdvice(installed)}`;
    if (isDependency(importer))
      return msg`The package "${name}" is not installed, and ${importer} needs it. Reinstall the project's dependencies, or add it as a dependency.`;

    const own = packageAround(importer);
    if (own && declares(own, name)) {
      const root = workspaceAround(own.folder) ?? own.folder;
      return msg`The package "${name}" is not installed, though the project lists it as a dependency. In ${root}, run: ${packageManagerOf(root)} install`;
    }
    return explainOwnCode(name, importer, own) ?? explainUndeclared(name, own);
  },
};

function explainOwnCode(name: string, importer: string, own?: NodePackage): string | undefined {
  const root = own && workspaceAround(own.folder);
  const member =
    root === undefined
      ? undefined
      : membersOf(root).find((candidate) => nameOf(candidate) === name);
  if (own && root && member) {
    const manager = packageManagerOf(root);
    const range = manager === 'npm' ? '*' : 'workspace:*';
    return msg`"${name}" is your workspace's package in ${member.folder}, and is not linked. Add "${name}": "${range}" to the dependencies in ${join(own.folder, 'package.json')}. Then, in ${root}, run: ${manager} install`;
  }
  const folder = dirname(importer);
  const path = [folder, own?.folder ?? folder]
    .map((base) => join(base, name))
    .find(
      (candidate) => isSource(candidate) || (/^(?:src|lib)$/.test(name) && existsSync(candidate)),
    );
  // A file is often named after the package that it wraps.
  if (path === undefined || path === importer.replace(/\.\w+$/, '')) return undefined;
  const fromImporter = relative(folder, path).replaceAll('\\', '/') || '.';
  const written = fromImporter.startsWith('.') ? fromImporter : `./${fromImporter}`;
  return msg`Node took "${name}" for a package, because the import does not start with a dot. For your own code, write "${written}" in place of "${name}".`;
}

function explainUndeclared(name: string, own: NodePackage | undefined): string {
  const manager = own ? packageManagerOf(own.folder) : 'npm';
  const command = commandLine(manager, manager === 'npm' ? 'install' : 'add', name);
  const install = own
    ? msg`Then, in ${own.folder}, run: ${command}`
    : msg`Then, in the server's folder, run: ${command}`;
  return msg`The package "${name}" is not installed, and the project does not list it as a dependency. Check the name. ${install}`;
}

function workspaceAround(folder: string): string | undefined {
  return ancestors(folder).find(
    (above) =>
      existsSync(join(above, 'pnpm-workspace.yaml')) || at(packageIn(above).manifest, 'workspaces'),
  );
}

/** Workspace packages are one or two folders below the root, as in `packages/*`. */
function membersOf(root: string): NodePackage[] {
  const inside = (folder: string): string[] =>
    namesIn(folder)
      .filter((name) => name !== 'node_modules' && !name.startsWith('.'))
      .map((name) => join(folder, name));
  return inside(root)
    .flatMap((folder) => [folder, ...inside(folder)])
    .map(packageIn);
}

function nameOf({ manifest }: NodePackage): string | undefined {
  return stringAt(manifest, 'name');
}
