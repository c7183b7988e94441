// Compares --cli with the official Inspector: core methods and apps.
import { join } from 'node:path';
import { describe } from 'vitest';
import { CORE_CASES } from '../support/official-cases';
import { appsServer } from '../support/official-servers';
import { ROOT } from '../support/paths';
import { defer } from './support/field-test';
import { same } from './support/official-comparison';

const demo = () => [process.execPath, join(ROOT, 'dist', 'demo.js')];

describe('core', () => same(CORE_CASES, ['']));

describe('apps', () => {
  const apps = () => appsServer(defer);
  const declared = 'tools/call --tool-name plain --tool-arg extension=io.modelcontextprotocol/ui';
  same([
    [0, 'tools/list --app-info', apps],
    [0, 'tools/call --tool-name full --app-info', apps],
    [0, 'tools/call --tool-name missing --app-info', apps],
    [2, 'tools/call --tool-name plain --app-info', apps],
    [2, 'tools/call --tool-name web --app-info', apps],
    [0, 'tools/call --tool-name full', apps],
    [0, 'tools/call --tool-name missing', apps],
  ]);
  same(
    [
      [0, declared, apps],
      [0, `${declared} --advertise-apps`, apps],
      [0, 'tools/list --app-info --advertise-apps', demo],
      [5, 'tools/call --tool-name nope --app-info', apps],
      [1, 'tools/call --app-info', apps],
      [1, 'resources/list --app-info', apps],
      [1, 'tools/list --app-info --strict', apps],
      [1, 'tools/list --app-info --output unwritten', apps],
    ],
    [''],
  );
});
