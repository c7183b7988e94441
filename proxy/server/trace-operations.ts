import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@/lib/errors';
import { Recent } from '@/lib/recent';
import { checkHeader } from '@/lib/trace/header';
import { knownSecrets } from '@/proxy/configs/known-secrets';
import type { Workspace } from '@/proxy/connection/workspace';
import {
  AUTOMATIC_NAME,
  deleteTrace,
  newAutomaticTrace,
  newTraceId,
} from '@/proxy/store/automatic-traces';
import { exportTrace, type TraceExport } from '@/proxy/store/export-trace';
import { PRIVATE_FILE, tracesFolder } from '@/proxy/store/state-folder';
import { TraceListing } from '@/proxy/store/trace-listing';
import { isBeingWritten, releaseTrace } from '@/proxy/store/trace-writers';
import type { Handlers } from './handlers';

const OPEN_TRANSFERS = 8;

type TraceOperation =
  'traces' | 'openTrace' | 'deleteTrace' | 'uploadTrace' | 'beginExport' | 'exportPiece';

/** The page names a trace only by its file name in the state folder. */
export function traceOperations(
  workspace: Workspace,
  home: string,
): Pick<Handlers, TraceOperation> {
  const listing = new TraceListing(home);
  const uploads = new Recent<string, string>(OPEN_TRANSFERS);
  const exports = new Recent<string, TraceExport>(OPEN_TRANSFERS);

  function pathOf(name: string): string {
    if (!AUTOMATIC_NAME.test(name)) throw new InputError('There is no such trace.');
    return join(tracesFolder(home), name);
  }

  return {
    traces: () => listing.list(),
    openTrace: ({ name }) => workspace.openTrace(pathOf(name)).id,
    deleteTrace: async ({ name }) => {
      const path = pathOf(name);
      if (isBeingWritten(path))
        throw new InputError(
          'That trace is still being recorded. Close its server, or its host, first.',
        );
      for (const { id, trace } of workspace.views)
        if (trace.path === path) await workspace.close(id);
      await deleteTrace(path);
    },
    uploadTrace: ({ fileName, into, base64 }) => {
      const bytes = Buffer.from(base64, 'base64');
      if (into === undefined)
        checkHeader(bytes.toString().trimStart().split('\n', 1)[0] ?? '', fileName, 'read');
      const path =
        into === undefined
          ? newAutomaticTrace(home, { label: `dropped_${newTraceId()}` }, String)
          : uploads.get(into);
      if (path === undefined)
        throw new InputError('That upload was given up. Drop the file again.');
      appendFileSync(path, bytes, { mode: PRIVATE_FILE });
      releaseTrace(path);
      const name = path.slice(tracesFolder(home).length + 1);
      uploads.set(name, path);
      return name;
    },
    beginExport: ({ connection, filter }) => {
      const secrets = knownSecrets(
        home,
        workspace.all.map(({ state }) => state.spec),
      );
      const id = newTraceId();
      exports.set(id, exportTrace(workspace.view(connection).trace, filter, secrets));
      return id;
    },
    exportPiece: ({ id }) => {
      const exporting = exports.get(id);
      if (!exporting) throw new InputError('That export was given up. Start it again.');
      const { value: text } = exporting.pieces.next();
      if (text === undefined) exports.delete(id);
      return { text, ...exporting.counts };
    },
  };
}
