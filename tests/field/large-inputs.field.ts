import { expect } from 'vitest';
import { run } from '../support/installs';
import { ROOT } from '../support/paths';
import { test } from './support/field-test';

test('the browser tests that are tagged @large pass on the packed program', async () => {
  const { code, stdout } = await run(['npx', 'playwright', 'test', '--workers=1'], { cwd: ROOT });
  expect({ code, stdout }).toEqual({ code: 0, stdout: expect.stringContaining('2 passed') });
});
