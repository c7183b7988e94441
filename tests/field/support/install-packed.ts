import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runOrThrow } from '../../support/installs';
import { scratchFolder } from '../../support/paths';
import { packInto } from '../../support/tarball';

/** Installs the packed program as a user would, and makes it the program that the tests run. */
export default async function installPacked() {
  let removeFolder;
  const folder = scratchFolder((cleanUp) => (removeFolder = cleanUp));
  const [packed, project] = ['packed', 'project'].map((name) => join(folder, name));
  [packed, project].forEach((path) => mkdirSync(path));
  const tarball = packInto(packed);
  writeFileSync(join(project, 'package.json'), '{"private":true}');
  await runOrThrow(['npm', 'install', '--prefer-offline', '--no-audit', tarball], { cwd: project });
  process.env.TEST_TARBALL = tarball;
  process.env.TEST_CLI = join(project, 'node_modules', 'mcp-inspect', 'dist', 'cli.js');
  return removeFolder;
}
