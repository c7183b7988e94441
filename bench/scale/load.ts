import { join } from 'node:path';
import type { CliOptions } from '@/tests/support/cli';
import { ROOT, type Defer } from '@/tests/support/paths';

export const HEAP_MB = 200;

/** Runs the program under a cap on its heap, and has it report what it took. */
export const METERED: CliOptions = {
  cli: join(ROOT, 'bench', 'scale', 'metered.js'),
  env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` },
};

export const SERVER = ['--', process.execPath, join(ROOT, 'bench', 'server.js'), '10'];

export interface Outcome {
  /** The metered process, which has ended or was asked to. */
  cli: { exited: Promise<number | null>; output: { stderr: string } };
  /** The size of the work, where it is not in proportion to the count. */
  bytes?: number;
}

/** One kind of work, which can be done at any size. */
export interface Load {
  title: string;
  /** What its size counts. */
  unit: string;
  usual: number;
  run: (count: number, defer: Defer) => Promise<Outcome>;
}

/** Keeps a load that did not do its work from passing for a quick one. */
export function expectCount(what: string, found: number, wanted: number): void {
  if (found !== wanted) throw new Error(`${found} ${what}, and not ${wanted}`);
}

export function countOf(part: string, text: string): number {
  return text.split(part).length - 1;
}
