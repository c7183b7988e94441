import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import spawn from 'cross-spawn';

const PACKAGE = '@modelcontextprotocol/inspector';
const VERSION = '2.12.0';

export const PEER_FOLDER = join(tmpdir(), `mcp-inspect-bench-peer-${VERSION}`);

/** The official Inspector's launcher, installed outside this project. Undefined on a Node that is too old for it. */
export function installPeer(): string | undefined {
  if (process.versions.node.localeCompare('22.19', 'en', { numeric: true }) < 0) {
    console.log('The official Inspector needs Node 22.19 or later, so it is left out.');
    return undefined;
  }
  const launcher = join(
    PEER_FOLDER,
    'node_modules',
    PACKAGE,
    'clients',
    'launcher',
    'build',
    'index.js',
  );
  mkdirSync(PEER_FOLDER, { recursive: true });
  if (!existsSync(launcher))
    spawn.sync(
      'npm',
      ['install', '--prefix', PEER_FOLDER, '--ignore-scripts', `${PACKAGE}@${VERSION}`],
      { stdio: 'inherit' },
    );
  return launcher;
}
