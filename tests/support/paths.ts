import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CLI = join(ROOT, 'dist', 'cli.js');

export const testServer = (name: string) => join(ROOT, 'tests', 'servers', name);
export const referenceServer = (name: string) =>
  join(ROOT, 'node_modules', '@modelcontextprotocol', `server-${name}`, 'dist', 'index.js');

/** Takes the runner's way of doing something when the test ends. */
export type Defer = (cleanUp: () => unknown) => void;

export function scratchFolder(defer: Defer) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'mcp-inspect-test-')));
  defer(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}
