import { createPathsMatcher, type TsConfigResult } from 'get-tsconfig';
import { msg } from '@/lib/i18n/text';
import { statsOf } from '@/proxy/io/file-stats';
import { textOf } from '@/proxy/io/read-if-present';
import { entryFileOf } from '@/proxy/launch/entry-file';
import { tsconfigFor } from '@/proxy/launch/node-project';
import { howToSet, type ExitHint } from '../hint';
import { importerIn, isDependency, isSource } from './importer';

/** A name from the "paths" of a tsconfig.json, which Node took for a package. */
export const importAlias: ExitHint = {
  pattern: /Cannot find (?:package|module) '((?![./\\]|[A-Za-z]:)[^']+)'/,
  explain([name = ''], failed) {
    const importer = importerIn(failed);
    if (isDependency(importer)) return undefined;
    const tsconfig = tsconfigFor(importer);
    const aliases = importsOf(name, importer).filter(
      (specifier) => tsconfig && isAlias(specifier, tsconfig),
    );
    if (!tsconfig || aliases.length === 0)
      return /^(?:@\/|~|#)/.test(name)
        ? msg`"${name}" is an import alias, not a package, and no tsconfig.json near ${importer} defines it. Add it to "paths" there, or import by a relative path.`
        : undefined;

    const cause = msg`"${name}" is not a package, but an alias from ${tsconfig.path}.`;
    if (!/tsx?$/.test(importer))
      return msg`${cause} tsc leaves aliases in its output, and Node does not know them. Import by relative paths, or give mcp-inspect just the server's .ts file.`;
    const targetsOf = createPathsMatcher(tsconfig) ?? (() => []);
    const broken = aliases.find((alias) => !targetsOf(alias).some(leadsToFile));
    // The paths are one verbatim value, so that translating cannot change a word in them.
    if (broken)
      return msg`${cause} "${broken}" leads to ${targetsOf(broken).join(' or ')}, where there is no file. Correct the import or the alias.`;
    const entry = entryFileOf(failed.launch, /\.[mc]?ts$/i);
    return entry && tsconfigFor(entry)?.path !== tsconfig.path
      ? msg`${cause} tsx reads one tsconfig.json for all files, and the server has another. In ${importer}, import by a relative path.`
      : msg`${cause} tsx reads the tsconfig.json of the working folder, unless TSX_TSCONFIG_PATH names another. ${howToSet('TSX_TSCONFIG_PATH', tsconfig.path)}`;
  },
};

/** Node's error names only the package part of an import, so find the full specifiers in the source. */
function importsOf(name: string, importer: string): string[] {
  const quoted = Array.from(
    textOf(importer).matchAll(/["']([^"'\s]+)["']/g),
    ([, specifier = '']) => specifier,
  );
  return quoted.filter((specifier) => `${specifier}/`.startsWith(`${name}/`));
}

function isAlias(specifier: string, { config }: TsConfigResult): boolean {
  return Object.keys(config.compilerOptions?.paths ?? {}).some((pattern) => {
    const [start = '', end] = pattern.split('*');
    return end === undefined ? specifier === start : start !== '' && specifier.startsWith(start);
  });
}

function leadsToFile(target: string): boolean {
  return statsOf(target)?.isFile() === true || isSource(target.replace(/\.js$/, ''));
}
