import { spawnSync } from 'node:child_process';

export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
  } catch {
    return false;
  }
  if (process.platform === 'win32') return true;
  // In a container, nothing may reap an orphan that has ended.
  const state = spawnSync('ps', ['-o', 'stat=', '-p', String(pid)], {
    encoding: 'utf8',
  }).stdout.trim();
  return state !== '' && !state.startsWith('Z');
}

/** The test servers announce themselves as `pid 123`. */
export const pidsIn = (text: string) =>
  Array.from(text.matchAll(/\bpid (\d+)/g), ([, pid]) => Number(pid));
