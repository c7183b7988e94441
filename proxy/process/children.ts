import { readdirSync, readFileSync } from 'node:fs';

/**
 * The descendants of a running process. Linux can tell at once, where listing all processes takes
 * tens of milliseconds. Undefined if the system does not say, or one of them has just ended.
 */
export function knownDescendants(root: number): number[] | undefined {
  try {
    const family = new Set([root]);
    // The loop also visits the members that it adds.
    for (const pid of family) for (const child of childrenOf(pid)) family.add(child);
    return [...family].slice(1);
  } catch {
    return undefined;
  }
}

function childrenOf(pid: number): number[] {
  const threads = `/proc/${pid}/task`;
  return readdirSync(threads)
    .flatMap((thread) => readFileSync(`${threads}/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
    .map(Number);
}
