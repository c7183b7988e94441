// Windows builds of Node and Python, and the packed program, under Wine.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  condaEnvironment,
  installed,
  programOnPath,
  run,
  runOrThrow,
  Unavailable,
} from '../../support/installs';
import { scratchFolder, type Defer } from '../../support/paths';
import { installUv, PYTHON_SDKS } from '../../support/python-environments';

const HOW_TO_GET_WINE = "Install Debian's wine, wine64 and binutils-mingw-w64-x86-64.";
/** Debian's `wine` script complains on stderr when the 32-bit half is missing. */
const WINE = '/usr/lib/wine/wine64';
const WINE_SERVER = '/usr/lib/wine/wineserver';
const WINE_ENV = { WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree=;mshtml=', LC_ALL: 'C.UTF-8' };

/** Wine shows the whole file system as drive Z. */
export const windowsPath = (path: string) => `Z:${path.replaceAll('/', '\\')}`;

function installPrefix() {
  if (!existsSync(WINE)) throw new Unavailable(`${WINE} does not exist. ${HOW_TO_GET_WINE}`);
  const linker = programOnPath(['x86_64-w64-mingw32-ld'], HOW_TO_GET_WINE);
  return installed('wine-prefix', 'win10', async (folder) => {
    const options = { env: { ...process.env, ...WINE_ENV, WINEPREFIX: folder }, stdio: 'ignore' };
    await runOrThrow([WINE, 'wineboot', '-i'], options);
    await runOrThrow([WINE, 'winecfg', '-v', 'win10'], options);
    // esbuild needs this library, which Wine 8 lacks.
    const exports = join(folder, 'bcryptprimitives.def');
    writeFileSync(exports, 'EXPORTS\nProcessPrng = advapi32.SystemFunction036\n');
    const library = join(folder, 'drive_c', 'windows', 'system32', 'bcryptprimitives.dll');
    await runOrThrow([linker, '-shared', '-e', '0', '-o', library, exports]);
  });
}

/** A folder for PYTHONPATH, with the Windows wheels of an SDK. */
export function windowsWheels(sdk: string) {
  return installed(`windows-${sdk}`, PYTHON_SDKS[sdk], async (folder) => {
    const platform = ['--python-platform', 'x86_64-pc-windows-msvc', '--python-version', '3.12'];
    const flags = [...platform, '--only-binary', ':all:', '--target', folder];
    await runOrThrow([await installUv(), 'pip', 'install', ...flags, ...PYTHON_SDKS[sdk]]);
  });
}

async function installPacked(folder: string) {
  writeFileSync(join(folder, 'package.json'), '{"private":true}');
  const flags = ['--ignore-scripts', '--os=win32', '--cpu=x64', '--prefer-offline', '--no-audit'];
  await runOrThrow(['npm', 'install', ...flags, process.env.TEST_TARBALL], { cwd: folder });
  return join(folder, 'node_modules', 'mcp-inspect', 'dist', 'cli.js');
}

/** Installs the packed program into the folder, and gives ways to run Windows programs. */
export async function installWindows(folder: string) {
  const prefix = await installPrefix();
  const programs = await condaEnvironment(
    'windows-programs',
    ['nodejs=22.22.2', 'python=3.12.14'],
    ['--platform', 'win-64'],
  );
  const cli = windowsPath(await installPacked(folder));
  const wineEnv = { ...process.env, ...WINE_ENV, WINEPREFIX: prefix };
  // Wine would otherwise start its services anew for each program. It exits once it has been idle.
  await run([WINE_SERVER, '-p20'], { env: wineEnv, stdio: 'ignore' });

  function start(words: string[], cwd: string, defer: Defer, env = {}) {
    const home = scratchFolder(defer);
    // Node under Wine cannot open a Unix pipe, so its output goes to files.
    const paths = ['stdout', 'stderr'].map((name) => join(home, name));
    const files = paths.map((path) => openSync(path, 'w'));
    const child = spawn(WINE, words, {
      cwd,
      stdio: ['ignore', ...files],
      env: {
        ...wineEnv,
        WINEPATH: windowsPath(programs),
        MCP_INSPECT_HOME: windowsPath(home),
        ...env,
      },
    });
    files.forEach((file) => closeSync(file));
    const exited = once(child, 'exit');
    defer(() => (child.kill('SIGKILL'), exited));
    const output = () => {
      const [stdout, stderr] = paths.map((path) => readFileSync(path, 'utf8'));
      return { stdout, stderr };
    };
    return { child, output, ended: exited.then(([code]) => ({ code, ...output() })) };
  }

  return { cli, start, node: join(programs, 'node.exe') };
}
