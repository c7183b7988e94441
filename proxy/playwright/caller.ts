import { fileURLToPath } from 'node:url';
import { runInThisContext } from 'node:vm';

type Entry = (...args: never[]) => unknown;

/** The place in a spec from which one of our functions was called. */
export interface Caller {
  path: string;
  /** Calls a function as if from that line, because Playwright locates a test by its caller. */
  invoke: (work: Entry, ...args: unknown[]) => void;
}

export function callerOf(entry: Entry): Caller {
  const [site] = callSitesAbove(entry);
  const filename = site?.getFileName() ?? process.cwd();
  const invoke = runInThisContext('(work, ...args) =>\nwork(...args)', {
    filename,
    lineOffset: (site?.getLineNumber() ?? 2) - 2,
  }) as Caller['invoke'];
  return { path: filename.startsWith('file:') ? fileURLToPath(filename) : filename, invoke };
}

/** Gives any error the calling test's stack, so that a report shows the test's line. */
export async function withTestStack<T>(work: () => Promise<T>): Promise<T> {
  const frames = (new Error().stack ?? '')
    .split('\n')
    .filter((line) => /^\s+at /.test(line) && !line.includes(fileURLToPath(import.meta.url)));
  try {
    return await work();
  } catch (error) {
    if (error instanceof Error)
      error.stack = [`${error.name}: ${error.message}`, ...frames].join('\n');
    throw error;
  }
}

function callSitesAbove(entry: Entry): NodeJS.CallSite[] {
  const original = Object.getOwnPropertyDescriptor(Error, 'prepareStackTrace');
  const holder: { stack?: NodeJS.CallSite[] } = {};
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(holder, entry);
  const { stack = [] } = holder;
  Object.defineProperty(Error, 'prepareStackTrace', original ?? { value: undefined });
  return stack;
}
