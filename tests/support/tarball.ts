import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { ROOT } from './paths';

/** Packs what is built, in an empty folder. Packing the project itself would build it again. */
export function packInto(folder: string): string {
  const { scripts, ...manifest } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')) as {
    scripts: object;
    files: string[];
  };
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ ...manifest, scripts: { ...scripts, prepare: undefined } }),
  );
  for (const name of manifest.files)
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  const { stdout } = spawn.sync('npm', ['pack', '--silent'], { cwd: folder, encoding: 'utf8' });
  return join(folder, stdout.trim());
}
