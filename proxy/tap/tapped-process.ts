import type { ChildProcess } from 'node:child_process';
import { DiagnosedError, type Diagnosis } from '@/lib/diagnosis';
import type { ProcessTarget, ServerSpec } from '@/lib/target/spec';
import { planLaunch } from '@/proxy/launch/launch';
import { diagnoseSpawnError } from '@/proxy/launch/start-failures';
import { treeOf, type ProcessTree } from '@/proxy/process/process-tree';
import { exitOf, spawnServer, type Launch, type ProcessEnd } from '@/proxy/process/spawn-server';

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
  return { launch, child, tree: treeOf(child), exited: exitOf(child) };
}
