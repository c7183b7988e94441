// Answers each line on standard input with whether it won the lock or the trace at that path.
import { createInterface } from 'node:readline';
import { tryLock } from '@/proxy/store/process-lock';
import { claimTrace } from '@/proxy/store/trace-writers';

createInterface(process.stdin).on('line', (line) => {
  const { kind, path, startAt } = JSON.parse(line);
  // A timer is too coarse to make the processes collide.
  while (Date.now() < startAt);
  console.log(kind === 'lock' ? tryLock(path) !== undefined : claimTrace(path) === path);
});
