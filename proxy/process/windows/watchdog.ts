// A separate program that tracks one server's processes and kills them. It outlives mcp-inspect,
// because a host on Windows stops a tap by killing it, so the tap cannot clean up.
import { listProcesses, runSystemProgram } from './process-table';
import { TreeMembers } from './tree-members';
import type { WatchdogRequest } from './windows-tree';

/** Within this interval, a member could exit and its id be reused without our noticing. */
const POLL_MS = 100;

const [root = 0, startedAt = 0] = process.argv.slice(2).map(Number);
const members = new TreeMembers(root, startedAt);
let canList = true;

function send(pid: number, signal: 0 | 'SIGKILL'): void {
  try {
    process.kill(pid, signal);
  } catch {
    members.markGone(pid, Date.now());
  }
}

function noteExits(): void {
  for (const pid of members.running) send(pid, 0);
}

async function survey(): Promise<void> {
  const table = await listProcesses().catch(() => []);
  canList = table.length > 0;
  noteExits();
  members.addFrom(table);
}

async function kill(): Promise<void> {
  noteExits();
  // A policy may forbid PowerShell. taskkill can still kill the tree if the root is running.
  if (!canList && members.running.includes(root))
    await runSystemProgram('taskkill.exe', ['/pid', String(root), '/t', '/f']).catch(() => '');
  for (const pid of members.running) send(pid, 'SIGKILL');
}

async function finish(): Promise<void> {
  await survey();
  await kill();
  process.exit();
}

setInterval(noteExits, POLL_MS);
process.on('message', ({ id, action }: WatchdogRequest) => {
  void (action === 'survey' ? survey() : kill()).then(() =>
    process.send?.(id, undefined, undefined, () => undefined),
  );
});
process.on('disconnect', () => void finish());
if (!process.connected) void finish();
else void survey();
