import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';

export interface ListedProcess {
  pid: number;
  /** Windows keeps this number after the parent has exited, and may give it to another process. */
  parentPid: number;
  /** In milliseconds since 1970. Wine does not report it. */
  createdAt?: number;
}

const SYSTEM_FOLDER = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32');
const TIME_LIMIT_MS = 10_000;
const MS_FROM_1601_TO_1970 = 11_644_473_600_000;
const TICKS_PER_MS = 10_000;

/** For Windows PowerShell. `wmic` is no longer a part of Windows 11. */
export const LIST_PROCESSES = [
  'Get-CimInstance Win32_Process -Property ParentProcessId,ProcessId,CreationDate',
  'Where-Object CreationDate',
  "ForEach-Object { $_.ParentProcessId, $_.ProcessId, $_.CreationDate.ToFileTimeUtc() -join ' ' }",
].join(' | ');

export async function listProcesses(): Promise<ListedProcess[]> {
  if (process.env.WINECONFIGDIR) return listUnderWine();
  const flags = ['-NoProfile', '-NonInteractive', '-Command', LIST_PROCESSES];
  const output = await runSystemProgram('WindowsPowerShell/v1.0/powershell.exe', flags);
  return parseProcesses(output.toString());
}

/** Wine has no PowerShell. Its wmic lists the oldest first, so skip the processes older than ours. */
async function listUnderWine(): Promise<ListedProcess[]> {
  const query = ['process', 'get', 'ParentProcessId,ProcessId'];
  const all = parseProcesses((await runSystemProgram('wbem/wmic.exe', query)).toString('utf16le'));
  return all.slice(all.findIndex(({ pid }) => pid === process.ppid || pid === process.pid));
}

/** Each line has a parent's id, the process's id, and perhaps its creation time as a FILETIME. */
export function parseProcesses(output: string): ListedProcess[] {
  const lines = output.matchAll(/^(\d+) +(\d+)(?: (\d+))?\s*$/gm);
  return Array.from(lines, ([, parentPid, pid, ticks]) => ({
    pid: Number(pid),
    parentPid: Number(parentPid),
    createdAt: ticks ? Number(ticks) / TICKS_PER_MS - MS_FROM_1601_TO_1970 : undefined,
  }));
}

/** Uses the full path, because PATH or the working folder may have another program of that name. */
export async function runSystemProgram(path: string, args: string[]): Promise<Buffer> {
  const running = promisify(execFile)(join(SYSTEM_FOLDER, path), args, {
    encoding: 'buffer',
    windowsHide: true,
    timeout: TIME_LIMIT_MS,
  });
  // PowerShell waits for the end of its input.
  running.child.stdin?.end();
  return (await running).stdout;
}
