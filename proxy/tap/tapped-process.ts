import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { planLaunch } from '@/proxy/launch/launch';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import { treeOf, type ProcessTree } from '@/proxy/process/process-tree';
import type { Launch, ProcessEnd } from '@/proxy/process/server-process';
import { spawnServer } from '@/proxy/process/spawn-server';

/** A server's process, whose streams nothing reads yet. */
export interface TappedProcess {
  launch: Launch;
  child: ChildProcess;
  tree: ProcessTree | undefined;
  exited: Promise<ProcessEnd>;
}

export type TappedStart = TappedProcess | { diagnosis: Diagnosis };

/** Output is not buffered, so pass the result to `runTapped` before the event loop's next turn. */
export function startTapped(target: ProcessTarget, spec: ServerSpec): TappedStart {
  try {
    return spawnTapped(planLaunch(target, spec));
  } catch (error) {
    if (error instanceof DiagnosedError) return { diagnosis: error.diagnosis };
    throw error;
  }
}

function spawnTapped(launch: Launch): TappedStart {
  let child: ChildProcess;
  try {
    child = spawnServer(launch);
  } catch (error) {
    // Some faults are thrown at once, such as a line break in an argument for a .cmd file.
    return { diagnosis: diagnoseSpawnError(error, launch) };
  }
  const exited = once(child, 'exit').then(
    ([code, signal]): ProcessEnd => ({
      exitCode: (code as number | null) ?? undefined,
      signal: (signal as string | null) ?? undefined,
    }),
    (error: unknown): ProcessEnd => ({ error: error as Error }),
  );
  return { launch, child, tree: treeOf(child), exited };
}
