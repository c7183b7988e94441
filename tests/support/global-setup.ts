import { delimiter } from 'node:path';
import { Unavailable } from './installs';
import { IS_FIELD_TEST } from './paths';
import { programsOf, pythonEnvironment } from './python-environments';
import { buildForTests } from './test-build';

/** Runs once before the unit, browser or field tests, whose workers inherit the environment. */
export default async function setUp() {
  // A field test that starts the browser tests has been through this already.
  if (IS_FIELD_TEST) return;
  // Users do not have these variables, and each of them hides faults.
  delete process.env.PYTHONDONTWRITEBYTECODE;
  delete process.env.PYTHONUNBUFFERED;
  delete process.env.VIRTUAL_ENV;
  await Promise.all([providePython(), buildForTests()]);
}

async function providePython() {
  try {
    const [first, second] = [await pythonEnvironment('mcp-1'), await pythonEnvironment('mcp-2')];
    process.env.TEST_PYTHON_MCP_1 = first.python;
    process.env.TEST_PYTHON_MCP_2 = second.python;
    process.env.PATH = programsOf(first.venv) + delimiter + process.env.PATH;
  } catch (error) {
    // CI must not pass by skipping.
    if (!(error instanceof Unavailable) || process.env.CI) throw error;
    console.warn(`The tests of Python servers will be skipped. ${error.message}`);
  }
}
