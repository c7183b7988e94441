import { delimiter, join, parse } from 'node:path';
import { msg } from '@/lib/i18n/text';
import { didYouMean } from '@/lib/text/near-match';
import { nearbyInterpreter, PYTHON_SDKS } from '@/proxy/launch/python-project';
import { programOf } from '@/proxy/launch/entry-file';
import { howToSet, commandLine, type ExitHint, type FailedStart } from '../hint';
import { knownDistribution, USUAL_OWN_NAMES } from './distributions';
import { howToInstall, pipInstall } from './install';
import { askPython, type PythonFacts } from './interpreter';
import { explainOwnPackage } from './missing-submodule';
import { hasInlineMetadata, importRootOf, modulesIn, requirementIn } from './project-files';
import { tracebackFiles, isLibrary, serverPathsOf } from './traceback';

const TOO_OLD_FOR_SDK = /^3\.\d\./;

/** A top-level module that was not found: the user's own, one of Python's, or a package. */
export const missingModule: ExitHint = {
  // Without "ModuleNotFoundError", match only the last line: a server may log the text and go on.
  pattern: /(?:ModuleNotFoundError: |(?=.*$))No module named '?([\p{L}\d_.]+)'?/u,
  async explain([name = ''], failed) {
    const module = fullImportName(name, failed);
    const elsewhere = explainImportPath(name, module, failed);
    if (elsewhere) return elsewhere;
    const [, parent, child] = (knownDistribution(module) ? null : /(.+)\.(.+)/.exec(module)) ?? [];
    const inOwnPackage = parent && child && explainOwnPackage(parent, child, failed);
    if (inOwnPackage) return inOwnPackage;
    const python = await askPython(failed, [name]);
    const facts = python?.modules[name];
    if (!python)
      return msg`The server's Python has no module "${name}". mcp-inspect could not ask that Python whether a package is missing, has another version, or is not on the import path.`;
    if (facts?.found === name) return undefined;

    const cause = msg`The Python that ran it (${python.executable}) has no module "${name}".`;
    const remedy = facts?.isStandard
      ? msg`It is part of the standard library, but not of this build of Python ${python.version} on this system. Import it only where it exists, or use another Python.`
      : (explainPythonVersion(name, python) ??
        (await explainOtherEnvironment(name, python, failed)) ??
        explainKnownPackage(module, python, failed) ??
        explainUnknownModule(name, python, failed));
    return `${cause} ${remedy}`;
  },
};

/** The whole dotted name, from the import statement that the traceback shows. */
function fullImportName(name: string, { output }: FailedStart): string {
  const imports = Array.from(output.matchAll(/^[ |]+(?:from|import) +([\p{L}\d_.]+)/gmu));
  const last = imports.at(-1)?.[1];
  return last?.startsWith(`${name}.`) ? last : name;
}

function explainImportPath(name: string, module: string, failed: FailedStart): string | undefined {
  // A project folder named like a package, such as `docker` or `mcp`, is not the missing module.
  const isPackage = PYTHON_SDKS.includes(name) || (module === name && knownDistribution(name));
  if (isPackage || isLibrary(tracebackFiles(failed).at(-1) ?? '')) return undefined;
  const importRoot = importRootOf(module, serverPathsOf(failed).project);
  if (importRoot === undefined) return undefined;
  const path = [importRoot, failed.launch.env.PYTHONPATH ?? []].flat().join(delimiter);
  return msg`"${name}" is in your project, but ${importRoot} is not on Python's import path. PYTHONPATH puts it there. ${howToSet('PYTHONPATH', path)}`;
}

function explainPythonVersion(name: string, { version }: PythonFacts): string | undefined {
  if (PYTHON_SDKS.includes(name) && TOO_OLD_FOR_SDK.test(version))
    return msg`It is Python ${version}, and ${name} needs 3.10 or later. Make the project's virtual environment with a newer Python.`;
  if (name === 'tomllib') return msg`It was added in Python 3.11, and this is ${version}.`;
  if (/^(?:imp|distutils|asyncore|cgi|imghdr|audioop|telnetlib)$/.test(name))
    return msg`It has been removed from the standard library, and this is Python ${version}. Upgrade the code that imports it, or use Python 3.11.`;
  return undefined;
}

async function explainOtherEnvironment(
  name: string,
  python: PythonFacts,
  failed: FailedStart,
): Promise<string | undefined> {
  const { entry, folder } = serverPathsOf(failed);
  if (entry && hasInlineMetadata(entry) && programOf(failed.launch) !== 'uv')
    return msg`The file lists its own dependencies, which uv reads. Start it with the command: ${commandLine('uv', 'run', entry)}`;
  const nearby = nearbyInterpreter(folder);
  if (nearby === undefined || nearby === python.executable) return undefined;
  const other = await askPython(failed, [name], [nearby]);
  return other?.modules[name]?.found === name
    ? msg`The project's own virtual environment has it. Activate that, or start the server with its Python: ${commandLine(nearby)}`
    : undefined;
}

function explainKnownPackage(
  module: string,
  python: PythonFacts,
  failed: FailedStart,
): string | undefined {
  const [top = ''] = module.split('.');
  const known = knownDistribution(module);
  const { project } = serverPathsOf(failed);
  const requirements = join(project, 'requirements.txt');
  if (requirementIn(requirements, known ?? top) && programOf(failed.launch) !== 'uv')
    return msg`The project's requirements list it. To install them, run: ${pipInstall(['-r', requirements], python, failed)}`;
  const declared = requirementIn(join(project, 'pyproject.toml'), known ?? top);
  const requirement = declared ?? (module.startsWith('mcp.server.fastmcp') ? 'mcp<2' : known);
  if (requirement === undefined) return undefined;
  const install = msg`To install it, ${howToInstall(requirement, python, failed)}`;
  return known && known !== top ? msg`It comes from the package ${known}. ${install}` : install;
}

function explainUnknownModule(name: string, python: PythonFacts, failed: FailedStart): string {
  const { folder } = serverPathsOf(failed);
  const importer = tracebackFiles(failed).at(-1) ?? '';
  const installing = msg`find its name on PyPI, which may differ. Using that name for PACKAGE, ${howToInstall('PACKAGE', python, failed)}`;
  if (isLibrary(importer)) return msg`An installed package needs it. To add it, ${installing}`;
  const absent = msg`There is no ${name}.py in the project either.`;
  const suggestion = didYouMean(
    name,
    modulesIn(folder).filter((other) => other !== parse(importer).name),
  );
  if (suggestion) return absent + suggestion;
  return USUAL_OWN_NAMES.includes(name)
    ? msg`${absent} Correct the import, or put the module in ${folder}.`
    : msg`${absent} If it is your own module, put it in ${folder}. If it comes from a package, ${installing}`;
}
