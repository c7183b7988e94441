import { resolve } from 'node:path';
import { entryFileOf, workingFolderOf } from '@/proxy/launch/entry-file';
import { diagnoseMissingFile } from '@/proxy/launch/start-failures';
import type { ExitHint } from '../hint';

/** The command names a Python file that is not there. */
export const missingScript: ExitHint = {
  pattern: /can't open file '.+?': \[Errno 2\]|Failed to spawn: `.+\.py`/,
  explain(_, { launch }) {
    const named = launch.args.find((word) => /\.py$/i.test(word));
    if (named === undefined || entryFileOf(launch, /\.py$/i)) return undefined;
    const { cause, fix } = diagnoseMissingFile(resolve(workingFolderOf(launch), named));
    return `${cause} ${fix}`;
  },
};
