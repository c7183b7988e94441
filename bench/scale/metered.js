// Runs the built program, and ends its stderr with the processor time and the memory that it alone took.
import { writeSync } from 'node:fs';
import process from 'node:process';

process.on('exit', () => {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  writeSync(2, `\n${JSON.stringify({ ms: (userCPUTime + systemCPUTime) / 1000, kB: maxRSS })}`);
});
await import('../../dist/cli.js');
