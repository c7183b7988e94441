import { msg } from '@/lib/i18n/text';
import { didYouMean } from '@/lib/text/near-match';
import { textOf } from '@/proxy/io/read-if-present';
import type { ExitHint } from '../hint';
import { askPython } from './interpreter';
import { tracebackFiles, isLibrary } from './traceback';

const DEFINITION = /^(?:(?:async +)?def +|class +|(?=\S+ *[:=]))([\p{L}\d_]+)/gmu;

/** A module was found, but lacks the imported name. */
export const missingName: ExitHint = {
  pattern: /cannot import name '(.+?)' from (partially initialized module )?'(.+?)' \((.*)\)/,
  async explain([name = '', isCircular, module = '', file = ''], failed) {
    if (isCircular) {
      const importer = tracebackFiles(failed).at(-1);
      const cause = importer
        ? msg`The imports are circular: ${importer} imports "${module}" while that is still being imported.`
        : msg`The imports are circular: another file imports "${module}" while that is still being imported.`;
      return msg`${cause} Move "${name}" to a module that imports neither, or import it inside the function that uses it.`;
    }
    const python = await askPython(failed, [module]);
    const { distribution, isStandard } = python?.modules[module] ?? {};
    if (python && isStandard)
      return msg`The module "${module}" of Python ${python.version} has no "${name}". Check the spelling, or use the version of Python that the code was written for.`;
    const source = textOf(file);
    if (isLibrary(file) || !file.endsWith('.py')) {
      const exported = Array.from(source.matchAll(/["'](\w+)["']/g), ([, word = '']) => word);
      const suggestion = didYouMean(name, [...definitionsIn(source), ...exported]);
      const owner = distribution
        ? msg`The installed ${distribution.name} ${distribution.version}`
        : msg`The package that Python found`;
      return msg`${owner} has no "${name}" in "${module}".${suggestion || ` ${msg`The code that imports it may be written for another version, or for another package of that name. Install that version or package, or change the import.`}`}`;
    }
    return msg`Your file ${file} defines no "${name}".${didYouMean(name, definitionsIn(source)) || ` ${msg`Correct the import, or define it there.`}`}`;
  },
};

function definitionsIn(source: string): string[] {
  return Array.from(source.matchAll(DEFINITION), ([, name = '']) => name);
}
