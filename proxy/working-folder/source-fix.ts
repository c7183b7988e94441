import { dirname, relative, sep } from 'node:path';
import { english, msg } from '@/lib/i18n/text';

const ES_MODULE = /^(?:import|export)\s/m;

/** Says how a source file can find a file from any working folder. Both paths are absolute. */
export function sourceFix(file: string, source: string, sourceText: string): string {
  const path = relative(dirname(source), file).replaceAll(sep, '/');
  const { expression, statement } = codeFor(path, source, sourceText);
  return msg`Add ${statement}, and open the file by the path ${expression}.`;
}

function codeFor(
  path: string,
  source: string,
  sourceText: string,
): { expression: string; statement: string } {
  if (/\.py$/i.test(source))
    return {
      expression: english`Path(__file__).parent / ${JSON.stringify(path)}`,
      statement: english`"from pathlib import Path"`,
    };
  if (!ES_MODULE.test(sourceText) && !/\.m[jt]s$/i.test(source))
    return {
      expression: english`join(__dirname, ${JSON.stringify(path)})`,
      statement: english`"const { join } = require('node:path')"`,
    };
  const url = JSON.stringify(path.replace(/[%#?]/g, encodeURIComponent));
  return {
    expression: english`fileURLToPath(new URL(${url}, import.meta.url))`,
    statement: english`"import { fileURLToPath } from 'node:url'"`,
  };
}
