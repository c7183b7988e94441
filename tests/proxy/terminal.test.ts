import { describe, expect, test } from 'vitest';
import { faulty } from '../support/connect';
import { sdkServer } from '../support/paths';
import { atTerminal, hasTerminal } from '../support/terminal';

describe.skipIf(!hasTerminal)('at a terminal (needs util-linux script)', () => {
  test('output is coloured, unless NO_COLOR is set', async () => {
    const list = (env) => atTerminal(['list', 'tools', '--', ...faulty('healthy')], env).ended;
    expect(await list({})).toContain('\x1b[1mTools (1)');
    expect((await list({ NO_COLOR: '1' })).replaceAll('\x1b', '^')).not.toMatch(/\^\[\d+m/);
  });

  test("the user answers a server's form", async () => {
    const { answer, ended } = atTerminal(['call', sdkServer('interactive-legacy'), 'ask_form']);
    await answer('Answer it?', '');
    await answer('reason (string):', '10001');
    await answer('amount (number, default 18):', 'x');
    await answer('Expected: number', '');
    expect(await ended).toContain(
      'got {"action":"accept","content":{"amount":18,"reason":"10001"}}',
    );
  });
});
