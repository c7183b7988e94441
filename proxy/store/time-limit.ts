import { createContext, Script } from 'node:vm';

const LIMIT_MS = 1000;

let runner: { script: Script; context: { work?: () => unknown } } | undefined;

/** Only a script's timeout can interrupt a regular expression on this thread. */
export function timeLimited<T>(work: () => T): T {
  runner ??= { script: new Script('work()'), context: createContext() };
  runner.context.work = work;
  try {
    return runner.script.runInContext(runner.context, { timeout: LIMIT_MS }) as T;
  } finally {
    runner.context.work = undefined;
  }
}
