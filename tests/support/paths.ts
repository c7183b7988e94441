import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const IS_FIELD_TEST = process.env.TEST_CLI !== undefined;
/** The built program, or in the field tests the packed one. */
export const CLI = process.env.TEST_CLI ?? join(ROOT, 'dist', 'cli.js');

/** Beside `dist`, so that the program in it finds the package's files. */
export const TEST_BUILD = join(ROOT, '.test-build');

/** The bundle of a TypeScript server in `tests/servers`. */
export const sdkServer = (name: string) => join(TEST_BUILD, 'servers', `${name}.mjs`);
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

/** A scratch folder with these files, each executable. */
export function projectWith(files: Record<string, string>, defer: Defer) {
  const folder = scratchFolder(defer);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content, { mode: 0o755 });
  }
  return folder;
}

/** A project of ES modules that can import what this one can. */
export function nodeProjectWith(files: Record<string, string>, defer: Defer) {
  const folder = projectWith({ 'package.json': '{"type":"module"}', ...files }, defer);
  symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return folder;
}
