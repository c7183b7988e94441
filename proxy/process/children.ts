import { readdirSync, readFileSync } from 'node:fs';

/**
 * Whether a running process is known to have no children. Linux can tell at once, where listing all
 * processes takes tens of milliseconds. False wherever the system does not say.
 */
export function isChildless(pid: number): boolean {
  const threads = `/proc/${pid}/task`;
  try {
    return readdirSync(threads).every(
      (thread) => readFileSync(`${threads}/${thread}/children`, 'utf8') === '',
    );
  } catch {
    return false;
  }
}
