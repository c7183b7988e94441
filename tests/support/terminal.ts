import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import which from 'which';
import { shellWord } from '@/lib/copy/shell';
import { defer } from './connect';
import { CLI, scratchFolder } from './paths';

export const hasTerminal =
  process.platform === 'linux' && which.sync('script', { nothrow: true }) !== null;

/** Runs the program at a terminal of its own. */
export function atTerminal(args: string[], env = {}) {
  const line = `stty cols 80; exec ${[process.execPath, CLI, ...args].map(shellWord).join(' ')}`;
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
  let seen = 0;
  /** Waits for a text that follows the one that was last waited for, and then presses keys. */
  const press = async (prompt: string, keys: string) => {
    await expect.poll(() => screen.slice(seen)).toContain(prompt);
    seen = screen.indexOf(prompt, seen) + prompt.length;
    child.stdin.write(keys);
  };
  const answer = (prompt: string, typed: string) => press(prompt, `${typed}\r`);
  return { ended, answer, press, exitCode: () => child.exitCode };
}
