import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';
import { TAP_PORT, type Host } from '@/lib/config/hosts';
import { writeEntry, type WrittenEntry } from '@/lib/config/write-entry';
import { shellWord } from '@/lib/copy/shell';
import type { HttpReach, ProcessReach, Reach, Value } from '@/lib/copy/snippet';
import { packageFile } from '@/proxy/package-info';
import { stateFolder } from '@/proxy/store/state-folder';

const NO_MAIN_BLOCK =
  'A host cannot run a file that has no main block, so this entry leans on mcp-inspect. To do without, end the file with: if __name__ == "__main__": mcp.run()';

/** A connected server as an entry for a host, which has neither our PATH nor our folder. */
export function hostEntry(
  host: Host,
  serverName: string | undefined,
  reach: Reach,
  isTapped: boolean,
): WrittenEntry {
  const name = serverName?.replace(/[^\p{L}\p{N}_-]+/gu, '-') || 'server';
  if (reach.transport === 'stdio') {
    const absolute = withAbsolutePaths(withoutTap(reach));
    const { text, notes } = writeEntry(host, name, isTapped ? behindTap(absolute) : absolute);
    return {
      text,
      notes: absolute.args.includes(packageFile('dist/serve_object.py'))
        ? [NO_MAIN_BLOCK, ...notes]
        : notes,
    };
  }
  if (!isTapped) return writeEntry(host, name, reach);
  const path = typeof reach.url === 'string' ? new URL(reach.url).pathname : '/';
  const { text, notes } = writeEntry(host, name, {
    ...reach,
    url: `http://localhost:${TAP_PORT}${path}`,
  });
  return { text, notes: [`Keep this running meanwhile: ${tapCommand(reach)}`, ...notes] };
}

/** Only a word that names a file is a path: `run` may be a folder's name, and still uv's command. */
function withAbsolutePaths({ command, args, cwd, ...rest }: ProcessReach): ProcessReach {
  const asFile = (word: Value): Value =>
    typeof word === 'string' && /[./\\]/.test(word) && existsSync(resolve(cwd, word))
      ? resolve(cwd, word)
      : word;
  const program = /[/\\]/.test(command)
    ? resolve(cwd, command)
    : which.sync(command, { nothrow: true });
  return { ...rest, cwd, command: program ?? command, args: args.map(asFile) };
}

/** The server may have come from an entry that is tapped already. */
function withoutTap(reach: ProcessReach): ProcessReach {
  const words = [reach.command, ...reach.args];
  const [ours, command, ...args] = [
    words[words.indexOf('tap') - 1],
    ...words.slice(words.indexOf('--') + 1),
  ];
  const isTapped =
    typeof ours === 'string' &&
    /mcp-inspect|cli\.js$/.test(ours) &&
    words[words.indexOf('tap') + 1] === '--';
  return isTapped && typeof command === 'string' ? { ...reach, command, args } : reach;
}

/** It starts wherever the plain entry would, so that the tap hides no fault of that. */
function behindTap({ command, args, cwd, env }: ProcessReach): ProcessReach {
  return {
    transport: 'stdio',
    command: process.execPath,
    args: [packageFile('dist/cli.js'), 'tap', '--', command, ...args],
    cwd,
    // The tap must record where this page looks.
    env: process.env.MCP_INSPECT_HOME ? [...env, ['MCP_INSPECT_HOME', stateFolder()]] : env,
  };
}

function tapCommand({ url, caFile, insecure }: HttpReach): string {
  const trust = [...(caFile ? ['--ca-file', caFile] : []), ...(insecure ? ['--insecure'] : [])];
  return ['npx', 'mcp-inspect', 'tap', url, ...trust].map(shellWord).join(' ');
}
