import { join } from 'node:path';
import { installed, programOnPath, run, runOrThrow, Unavailable } from './installs';

const WINDOWS = process.platform === 'win32';
const UV = 'uv==0.13.15';
const HOW_TO_GET_PYTHON = 'Install Python 3.11 or later, with its venv module.';

/** The Python SDKs, one of each major version in use. */
export const PYTHON_SDKS = {
  'mcp-1': ['mcp==1.30.0'],
  'mcp-2': ['mcp==2.4.1'],
  'fastmcp-2': ['fastmcp==2.14.7'],
  'fastmcp-3': ['fastmcp==3.4.17'],
  'fastmcp-4': ['fastmcp==4.2.11'],
};

export const programsOf = (venv: string) => join(venv, WINDOWS ? 'Scripts' : 'bin');
const programIn = (venv: string, name: string) =>
  join(programsOf(venv), WINDOWS ? `${name}.exe` : name);

async function systemPython() {
  const python = programOnPath(WINDOWS ? ['python', 'py'] : ['python3'], HOW_TO_GET_PYTHON);
  const check = 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))';
  if ((await run([python, '-c', check])).code !== 0) throw new Unavailable(HOW_TO_GET_PYTHON);
  return python;
}

/** The path of uv. */
export async function installUv() {
  const venv = await installed('uv', UV, async (folder) => {
    await runOrThrow([await systemPython(), '-m', 'venv', folder]);
    await runOrThrow([programIn(folder, 'python'), '-m', 'pip', 'install', '--quiet', UV]);
  });
  return programIn(venv, 'uv');
}

/** A virtual environment with these packages from PyPI, or with the SDK of that name. */
export async function pythonEnvironment(name: string, packages: string[] = PYTHON_SDKS[name]) {
  const venv = await installed(name, packages, async (folder) => {
    const uv = await installUv();
    await runOrThrow([uv, 'venv', '--python', await systemPython(), folder]);
    await runOrThrow([uv, 'pip', 'install', '--compile-bytecode', '-p', folder, ...packages]);
  });
  return { venv, python: programIn(venv, 'python') };
}
