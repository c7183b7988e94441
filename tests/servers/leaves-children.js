// Starts children that outlive it unless someone ends them. Each has the first argument in its command line.
import { spawn } from 'node:child_process';
import process from 'node:process';
import { setInterval, setTimeout } from 'node:timers';
import { serve, text } from './by-hand.js';

// The watchdog can follow a server behind a wrapper only once it has listed the processes.
const MS_BEFORE_CRASH = 6000;
const [mark, mode] = process.argv.slice(2);

function startChild() {
  const idle = ['-e', 'setInterval(() => {}, 1000)', mark];
  // On Windows, Node itself ends the children that are not detached.
  const child = spawn(process.execPath, idle, { detached: true, stdio: 'ignore' });
  child.unref();
  process.stderr.write(`started a child, pid ${child.pid}\n`);
}

startChild();
if (mode === 'ignores-input') setInterval(() => undefined, 1000);
serve({
  'tools/call'() {
    startChild();
    if (mode !== 'crashes') return text('done');
    setTimeout(() => process.exit(3), MS_BEFORE_CRASH);
    return undefined;
  },
});
