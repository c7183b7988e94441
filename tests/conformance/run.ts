// Runs each client scenario that a protocol version requires, and counts those that pass.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import spawn from 'cross-spawn';
import pLimit from 'p-limit';
import { parse } from 'yaml';
import { condaEnvironment } from '../support/installs';
import dropExtraCertificates from '../support/offline-setup';
import { ROOT, TEST_BUILD } from '../support/paths';
import { bundleScripts } from '../support/test-build';

const VERSIONS = ['2025-11-25', '2026-07-28'];
const HERE = join(ROOT, 'tests', 'conformance');
const SUITE = join(HERE, 'node_modules', '@modelcontextprotocol', 'conformance');
const SUITE_NODE = process.env.CONFORMANCE_NODE || (await newerNode());
// The suite cuts its command at spaces and joins it again for a shell, so quotes survive.
const CLIENT = `"${process.execPath}" .test-build/conformance/driver.mjs`;

/** The suite needs a newer Node than mcp-inspect does. */
async function newerNode() {
  if (parseInt(process.versions.node) >= 24) return process.execPath;
  return join(await condaEnvironment('node-24', ['nodejs=24']), 'bin', 'node');
}

const suite = (...args: string[]) =>
  promisify(execFile)(
    SUITE_NODE,
    [
      '--import',
      new URL('loopback-only.js', import.meta.url).href,
      join(SUITE, 'dist', 'index.js'),
      ...args,
    ],
    { cwd: ROOT, maxBuffer: Infinity },
  );

async function passes(scenario: string, version: string) {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-inspect-conformance-'));
  const failure = await suite(
    'client',
    '--command',
    CLIENT,
    '--scenario',
    scenario,
    '--spec-version',
    version,
    '--force',
    '--output-dir',
    folder,
  ).then(
    () => undefined,
    ({ stdout, stderr }) => stdout + stderr,
  );
  const results = readdirSync(folder, { recursive: true })
    .map(String)
    .filter((name) => name.endsWith('checks.json'));
  const statuses = results
    .flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')))
    .map(({ status }) => status);
  rmSync(folder, { recursive: true });
  // A client that does nothing fails no check, so a pass needs one that succeeded.
  const passed =
    failure === undefined &&
    statuses.includes('SUCCESS') &&
    !statuses.includes('FAILURE') &&
    !statuses.includes('WARNING');
  console.log(
    `${passed ? 'pass' : 'FAIL'} ${version} ${scenario}${passed ? '' : `\n${failure ?? statuses.join()}`}`,
  );
  return passed;
}

if (!existsSync(SUITE))
  spawn.sync('npm', ['ci', '--ignore-scripts', '--engine-strict=false', '--loglevel=error'], {
    cwd: HERE,
    stdio: 'inherit',
  });
await suite('--version').catch(({ stderr }) => {
  console.error(
    `${stderr}\nThe suite does not start on ${SUITE_NODE}. Set CONFORMANCE_NODE to the path of Node 24.`,
  );
  process.exit(1);
});

await bundleScripts('conformance', { driver: join(HERE, 'driver.ts') });

dropExtraCertificates();
// Each scenario starts the suite anew, and this lets Node keep what it has compiled.
process.env.NODE_COMPILE_CACHE = join(TEST_BUILD, 'compile-cache');

// The suite itself would start every scenario at once, which upsets those that measure time.
const inTurn = pLimit(2);
const summary = [];
for (const version of VERSIONS) {
  const { client: scenarios } = parse(
    readFileSync(join(SUITE, 'requirements', `${version}.yaml`), 'utf8'),
  );
  const passed = (
    await inTurn.map(scenarios, (scenario: string) => passes(scenario, version))
  ).filter(Boolean).length;
  summary.push(`${version}: ${passed}/${scenarios.length}`);
  if (passed < scenarios.length) process.exitCode = 1;
}
console.log(summary.join('\n'));
