import { dirname } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { objectAt, stringAt } from '@/lib/json/value';
import { nearMatch } from '@/lib/text/near-match';
import { packageIn } from '@/proxy/launch/node-project';
import type { ExitHint } from '../hint';

const SHOWN_PATHS = 5;

export const pathNotExported: ExitHint = {
  pattern:
    /(?:Package subpath '(.+?)' is not defined by "exports"|No "exports" main defined) in (.+?package\.json)/,
  explain([subpath = '.', file = '']) {
    const { manifest } = packageIn(dirname(file));
    const name = stringAt(manifest, 'name');
    if (name === undefined) return undefined;
    const exports = objectAt(manifest, 'exports') ?? {};
    const keys = Object.keys(exports).filter((key) => key.startsWith('.'));
    const paths = keys.length > 0 ? keys : ['.'];
    const quotedImport = (path: string): string => `"${name}${path.slice(1)}"`;
    const installed = msg`The installed ${name} ${stringAt(manifest, 'version') ?? ''}`;
    if (paths.includes(subpath))
      return msg`${installed} offers ${quotedImport(subpath)} only to ES modules, and the file runs as CommonJS. Add "type": "module" to your package.json, and use import.`;

    const bare = subpath.replace(/\.js$/, '');
    const suggestion = paths.includes(bare) ? bare : nearMatch(subpath, paths);
    const offered = paths.filter((path) => path !== './package.json').slice(0, SHOWN_PATHS);
    const list = offered.map(quotedImport).join(', ');
    const offers =
      paths.length > SHOWN_PATHS + 1 ? msg`It offers ${list}, and more.` : msg`It offers ${list}.`;
    const advice = suggestion
      ? msg`Did you mean ${quotedImport(suggestion)}?`
      : msg`${offers} Import one of those, or use the version that the code was written for.`;
    return msg`${installed} does not export ${quotedImport(subpath)}. ${advice}`;
  },
};
