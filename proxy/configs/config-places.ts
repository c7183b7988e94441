import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import type { Host } from '@/lib/config/host';
import { HOSTS } from '@/lib/config/hosts';
import { namesIn } from '@/proxy/io/read-if-present';

/** The folder that each prefix in `Host.files` stands for. */
function roots(): Record<string, string | undefined> {
  const { APPDATA, LOCALAPPDATA, XDG_CONFIG_HOME } = process.env;
  const home = homedir();
  const XDG = XDG_CONFIG_HOME || join(home, '.config');
  const applications: Partial<Record<NodeJS.Platform, string>> = {
    win32: APPDATA,
    darwin: join(home, 'Library', 'Application Support'),
  };
  const APP = applications[process.platform] ?? XDG;
  return { '.': process.cwd(), '~': home, XDG, APP, LOCAL: LOCALAPPDATA };
}

/** The hosts' config files that exist, this project's first. We never write to them. */
export function hostConfigPaths(): string[] {
  const paths = Object.entries(roots()).flatMap(([mark, root]) =>
    HOSTS.flatMap(({ files }) => files.map((file) => file.split('/')))
      .filter(([start]) => start === mark)
      .flatMap(([, ...steps]) => (root ? matching(root, steps) : [])),
  );
  return [...new Set(paths)];
}

/** The project that a file such as `.vscode/mcp.json` belongs to. Undefined for a user's own config. */
export function projectOf(path: string, { files }: Host): string | undefined {
  const [steps] = files
    .filter((file) => file.startsWith('./') && path.replaceAll('\\', '/').endsWith(file.slice(1)))
    .map((file) => file.split('/').slice(1))
    .sort((a, b) => b.length - a.length);
  if (!steps) return undefined;
  const folder = resolve(path, ...steps.map(() => '..'));
  const above = dirname(folder);
  const isUsers = folder === homedir() || above === roots().XDG || basename(above) === '.config';
  return isUsers ? undefined : folder;
}

function matching(folder: string, [step, ...rest]: string[]): string[] {
  if (!existsSync(folder)) return [];
  if (step === undefined) return [folder];
  const names = step.endsWith('*')
    ? namesIn(folder).filter((name) => name.startsWith(step.slice(0, -1)))
    : [step];
  return names.flatMap((name) => matching(join(folder, name), rest));
}
