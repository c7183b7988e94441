import { existsSync } from 'node:fs';
import { basename, dirname, join, relative, sep } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { ancestors } from '@/proxy/io/paths';
import { PYTHON_SDKS } from '@/proxy/launch/python-project';
import { howToSet, type ExitHint } from '../hint';
import { tracebackFiles, serverPathsOf } from './traceback';

export const relativeImport: ExitHint = {
  pattern: /attempted relative import with no known parent package/,
  explain(_, failed) {
    const { entry } = serverPathsOf(failed);
    const importer = tracebackFiles(failed).at(-1);
    if (entry === undefined || importer === undefined) return undefined;
    if (importer !== entry)
      return msg`${importer} has a relative import, but was imported by its bare name, outside its package. Take the dots out of that import, or import the file through its package.`;

    const dots = /^[ |]+from +(\.+)/m.exec(failed.output)?.[1]?.length ?? 1;
    const above = ancestors(dirname(entry)).slice(dots);
    const root = above.find((folder) => !existsSync(join(folder, '__init__.py'))) ?? sep;
    const parts = relative(root, entry).replace(/\.py$/i, '').split(sep);
    const cause = msg`${basename(entry)} has a relative import, which works only in a module of a package, and not in a script.`;
    if (PYTHON_SDKS.includes(parts[0] ?? ''))
      return msg`${cause} Its package has the name of the SDK, so give that folder another name first.`;
    return msg`${cause} In the command, write "-m ${parts.join('.')}" in place of the file, and give it a PYTHONPATH. ${howToSet('PYTHONPATH', root)}`;
  },
};
