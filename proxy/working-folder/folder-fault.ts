import { isAbsolute } from 'node:path';
import type { Host } from '@/lib/config/host';
import { shellInFolder } from '@/lib/config/in-folder';
import { msg } from '@/lib/i18n/text';
import type { ConfigFault, ServerSpec } from '@/lib/target/spec';
import { targetWords } from '@/lib/target/target';
import { expandHome, fullPath } from '@/proxy/io/paths';
import { folderNeed } from './folder-need';

/** Returns a fault if the host would start the server outside the folder that the server needs. */
export function folderFault(
  { target, cwd, env = {} }: ServerSpec,
  host: Host,
  { isOfProject }: { isOfProject: boolean },
): ConfigFault | undefined {
  if (target.kind !== 'command') return undefined;
  const here = fullPath(cwd ?? '.');
  const need = folderNeed({
    words: targetWords(target),
    folder: here,
    variables: Object.keys(env),
  });
  if (!need) return undefined;

  const isFixed = isOfProject || (host.takesCwd && isAbsolute(expandHome(cwd ?? '.')));
  const elsewhere = isFixed ? undefined : host.startFolderNote;
  if (!elsewhere && need.folder === here) return undefined;
  const start =
    elsewhere ??
    (isFixed
      ? msg`${host.name} starts the server in ${here}.`
      : msg`${host.name} starts the server in the project that is open.`);
  const fixInConfig = fixFor(host, need.folder, target.command);
  return {
    kind: 'folder',
    detail: msg`${need.evidence} So it must start in ${need.folder}. ${start}`,
    fix: need.fixInSource
      ? msg`${need.fixInSource} Or change only the host's config: ${fixInConfig}`
      : fixInConfig,
  };
}

function fixFor({ takesCwd }: Host, folder: string, command: string): string {
  if (takesCwd) return msg`Beside the entry's "command", set "cwd" to ${JSON.stringify(folder)}.`;
  const [shell, ...args] = shellInFolder(folder, process.platform === 'win32');
  const words = [...args, command].map((word) => JSON.stringify(word)).join(', ');
  return msg`Set the entry's "command" to "${shell}", and put these at the start of its "args": ${words}. Copy as config writes such an entry.`;
}
