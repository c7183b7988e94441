import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { shellWord } from '@/lib/copy/shell';
import { defer, faulty } from '../support/connect';
import { CLI, scratchFolder, sdkServer } from '../support/paths';

const hasTerminal =
  process.platform === 'linux' && which.sync('script', { nothrow: true }) !== null;

/** Runs the program at a terminal of its own. */
function atTerminal(args: string[], env = {}) {
  const line = `stty cols 80; ${[process.execPath, CLI, ...args].map(shellWord).join(' ')}`;
  const child = spawn('script', ['-qec', line, '/dev/null'], {
    env: {
      PATH: process.env.PATH,
      TERM: 'xterm-256color',
      MCP_INSPECT_HOME: scratchFolder(defer),
      ...env,
    },
  });
  let screen = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (screen += text));
  const ended = once(child, 'close').then(() => screen);
  defer(() => (child.kill(), ended));
  const answer = async (prompt: string, typed: string) => {
    await expect.poll(() => screen).toContain(prompt);
    child.stdin.write(`${typed}\r`);
  };
  return { ended, answer };
}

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
