import { dirname } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { installedPackage } from '@/proxy/launch/node-project';
import type { ExitHint } from '../hint';
import { importerIn, splitSpecifier } from './importer';

/** Node calls this a SyntaxError, though the syntax is right. */
export const missingExport: ExitHint = {
  pattern:
    /The requested module '(.+?)' does not provide an export named '(.+?)'|Named export '(.+?)' not found\. The requested module '(.+?)' is a CommonJS/,
  explain([specifier = '', name = '', commonName, commonSpecifier = ''], failed) {
    if (commonName)
      return msg`"${commonSpecifier}" is a CommonJS module, in which Node cannot see "${commonName}". Import the whole module, and read the name from it, as Node shows above.`;
    const [packageName] = splitSpecifier(specifier);
    const installed = specifier.startsWith('.')
      ? undefined
      : installedPackage(packageName, dirname(importerIn(failed)));
    const asType = msg`If it is a type, import it with "import type".`;
    return installed
      ? msg`In the installed ${packageName} ${stringAt(installed.manifest, 'version') ?? ''}, "${specifier}" exports no "${name}". ${asType} Otherwise correct the import, or use the version that the code was written for.`
      : msg`Your module "${specifier}" exports no "${name}". ${asType} Otherwise correct the import, or export it there.`;
  },
};
