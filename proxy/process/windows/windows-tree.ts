import { fork, type ChildProcess } from 'node:child_process';
import { dirname } from 'node:path';
import { packageFile } from '@/proxy/package-info';

export interface WatchdogRequest {
  id: number;
  action: 'survey' | 'kill';
}

/** Windows has no process groups, so a watchdog process keeps the list of a server's descendants. */
export class WindowsTree {
  private readonly watchdog: ChildProcess;
  private readonly awaited = new Map<unknown, () => void>();
  private requests = 0;
  private surveyBeforeStop: Promise<void> | undefined;

  constructor(private readonly root: ChildProcess) {
    const args = [root.pid, Date.now()].map(String);
    this.watchdog = fork(packageFile('dist/watchdog.js'), args, {
      // Without this, Node kills the watchdog when we exit.
      detached: true,
      // Windows does not let the user delete or rename a process's working directory.
      cwd: dirname(process.execPath),
      execArgv: [],
      env: { ...process.env, NODE_OPTIONS: undefined },
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const stopWaiting = (): void => {
      for (const resolve of this.awaited.values()) resolve();
    };
    this.watchdog.on('error', stopWaiting).on('disconnect', stopWaiting);
    this.watchdog.on('message', (id) => this.awaited.get(id)?.());
    // By the first output, wrappers such as npx have started the real server. If the server crashes
    // they exit too, and then only this survey links its children to the root.
    root.stdout?.once('data', () => void this.ask('survey'));
  }

  survey(): Promise<void> {
    return (this.surveyBeforeStop = this.ask('survey'));
  }

  /** Windows cannot ask a process to stop, so every signal kills. */
  async signal(): Promise<void> {
    await this.ask('kill');
    this.root.kill();
  }

  async sweep(): Promise<void> {
    await (this.surveyBeforeStop ?? this.survey());
    await this.ask('kill');
    // On disconnect the watchdog surveys once more, for processes started during the shutdown.
    if (this.watchdog.connected) this.watchdog.disconnect();
    this.watchdog.unref();
  }

  private ask(action: WatchdogRequest['action']): Promise<void> {
    if (!this.watchdog.connected) return Promise.resolve();
    const id = ++this.requests;
    this.watchdog.send({ id, action } satisfies WatchdogRequest);
    return new Promise((resolve) => this.awaited.set(id, resolve));
  }
}
