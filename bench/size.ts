import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import spawn from 'cross-spawn';
import { scratchFolder } from '@/tests/support/paths';
import { packInto } from '@/tests/support/tarball';
import { cleaningUp, type Bench } from './measure';
import { PEER_FOLDER } from './peer';

/** What an empty project holds once it has installed the package. */
export function benchSize({ peer }: Bench): Promise<void> {
  return cleaningUp((defer) => {
    const project = scratchFolder(defer);
    const tarball = packInto(scratchFolder(defer));
    spawn.sync('npm', ['install', '--prefix', project, '--ignore-scripts', tarball]);
    console.log(`Installed: ours ${sizeOf(project)}${peer ? `; peer ${sizeOf(PEER_FOLDER)}` : ''}`);
    return Promise.resolve();
  });
}

function sizeOf(project: string): string {
  const modules = join(project, 'node_modules');
  const { packages } = JSON.parse(readFileSync(join(modules, '.package-lock.json'), 'utf8')) as {
    packages: object;
  };
  const bytes = readdirSync(modules, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + lstatSync(join(parentPath, name)).size, 0);
  return `${Object.keys(packages).length} packages, ${Math.round(bytes / 1e6)} MB`;
}
