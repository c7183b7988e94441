import { join } from 'node:path';
import { expect } from 'vitest';
import { condaEnvironment, run } from '../support/installs';
import { ROOT } from '../support/paths';
import { test } from './support/field-test';

test.for(['.github/workflows/test.yml', 'examples/smoke-checks/.github/workflows/checks.yml'])(
  'actionlint finds no fault in %s',
  async (workflow, { need }) => {
    const tools = await need(() => condaEnvironment('actionlint', ['actionlint']));
    expect(await run([join(tools, 'bin', 'actionlint'), workflow], { cwd: ROOT })).toEqual({
      code: 0,
      stdout: '',
      stderr: '',
    });
  },
);
