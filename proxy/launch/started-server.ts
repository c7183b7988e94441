import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { ServerProcess, type ProcessListener } from '@/proxy/process/server-process';
import { planLaunch } from './launch';
import type { PlannedLaunch } from './typescript';

/** A server's process, whose output is buffered until `listen` is called. */
export class StartedServer {
  readonly launch: PlannedLaunch;
  readonly process: ServerProcess;
  private listener: ProcessListener | undefined;
  private readonly buffered: ((listener: ProcessListener) => void)[] = [];

  /** Throws a diagnosis if its file or directory is missing. */
  constructor(target: ProcessTarget, spec: ServerSpec) {
    this.launch = planLaunch(target, spec);
    this.process = new ServerProcess(this.launch, {
      onLine: (...given) => {
        this.deliver((listener) => {
          listener.onLine(...given);
        });
      },
      onUnendedLine: (line) => {
        this.deliver((listener) => {
          listener.onUnendedLine(line);
        });
      },
      onOverlongLine: () => {
        this.deliver((listener) => {
          listener.onOverlongLine();
        });
      },
    });
  }

  listen(listener: ProcessListener): void {
    // Deferred, so that the code that opens the connection can subscribe to its trace first.
    queueMicrotask(() => {
      this.listener = listener;
      for (const call of this.buffered.splice(0)) call(listener);
    });
  }

  private deliver(call: (listener: ProcessListener) => void): void {
    if (this.listener) call(this.listener);
    else this.buffered.push(call);
  }
}

/** Starts a server while our own code still loads. On failure, the run retries and reports why. */
export function startEarly(spec: ServerSpec): StartedServer | undefined {
  try {
    return spec.target.kind === 'url' ? undefined : new StartedServer(spec.target, spec);
  } catch {
    return undefined;
  }
}
