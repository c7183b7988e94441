import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { knownDescendants } from './children';

const SURVEY_INTERVAL_MS = 2000;
const PS_OPTIONS = { timeout: 5000, maxBuffer: 64 * 1024 * 1024 };

interface ListedProcess {
  pid: number;
  parentPid: number;
  group: number;
  /** The id and the start time. The id alone may pass to another process. */
  identity: string;
}

/**
 * The descendants that left a server's process group. Once the server has crashed, nothing links
 * them to it, so they are noted while it runs.
 */
export class DetachedDescendants {
  private known = new Set<string>();
  private timer: NodeJS.Timeout | undefined;
  private surveying: Promise<unknown> | undefined;
  private hasEnded = false;

  constructor(private readonly root: number) {}

  /** Call this when the server is active. An idle server then costs nothing. */
  surveySoon(): void {
    if (this.timer || this.hasEnded) return;
    const survey = (): void => {
      this.timer = undefined;
      // Listing the processes would hold up the handshake, and most servers start none.
      const isNeedless = !this.surveying && knownDescendants(this.root)?.length === 0;
      this.surveying = isNeedless ? Promise.resolve() : this.survey();
    };
    this.timer = setTimeout(survey, this.surveying ? SURVEY_INTERVAL_MS : 0).unref();
  }

  async kill(): Promise<void> {
    this.hasEnded = true;
    clearTimeout(this.timer);
    await this.surveying;
    if (this.known.size === 0) return;
    for (const { pid } of await this.survey()) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It is already gone.
      }
    }
  }

  /** Notes the detached descendants that are running, and returns them. */
  async survey(): Promise<ListedProcess[]> {
    // After the server's end, its id may name another process's group.
    const isRunning = !this.hasEnded;
    const table = await listProcesses();
    const members = new Set(
      table.filter(
        ({ group, identity }) => this.known.has(identity) || (isRunning && group === this.root),
      ),
    );
    // The loop also visits the members that it adds.
    for (const { pid } of members)
      for (const listed of table) if (listed.parentPid === pid) members.add(listed);
    const detached = [...members].filter(({ group }) => group !== this.root);
    this.known = new Set(detached.map(({ identity }) => identity));
    return detached;
  }
}

/** Empty where `ps` is missing, or has no start times, as in BusyBox. */
async function listProcesses(): Promise<ListedProcess[]> {
  const columns = ['pid=', 'ppid=', 'pgid=', 'lstart='].flatMap((column) => ['-o', column]);
  const { stdout } = await promisify(execFile)('ps', ['-A', ...columns], PS_OPTIONS).catch(() => ({
    stdout: '',
  }));
  return Array.from(
    stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) +(.+)$/gm),
    ([, pid = '', parentPid, group, started = '']) => ({
      pid: Number(pid),
      parentPid: Number(parentPid),
      group: Number(group),
      identity: `${pid} ${started}`,
    }),
  );
}
