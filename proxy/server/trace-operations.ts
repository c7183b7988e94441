import { join } from 'node:path';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Workspace } from '@/proxy/connection/workspace';
import { AUTOMATIC_NAME, deleteTrace } from '@/proxy/store/automatic-traces';
import { tracesFolder } from '@/proxy/store/state-folder';
import { traceNameWithId } from '@/proxy/store/trace-ids';
import { TraceListing } from '@/proxy/store/trace-listing';
import { isBeingWritten } from '@/proxy/store/trace-writers';
import type { Handlers } from './handlers';
import { exportConnection, reviewOf } from './trace-export';

/** The page refers to a trace by its file name, so it can reach only the state folder's traces. */
export function traceOperations(
  workspace: Workspace,
  home: string,
): Pick<Handlers, 'traces' | 'openTrace' | 'traceOf' | 'deleteTrace' | 'reviewExport'> {
  const listing = new TraceListing(home);

  return {
    traces: () => listing.list(),
    openTrace: ({ name }) => workspace.openTrace(storedTracePath(home, name)).id,
    reviewExport: async ({ connection, ...choices }) =>
      reviewOf(
        await exportConnection({ workspace, home }, connection, { ...choices, released: [] }),
      ),
    traceOf: async ({ connection }) => (await traceNameWithId(home, connection)) ?? null,
    deleteTrace: async ({ name }) => {
      const path = storedTracePath(home, name);
      if (isBeingWritten(path))
        throw new InputError(
          msg`That trace is still being recorded. Close its server, or its host, first.`,
        );
      for (const { id, trace } of workspace.views)
        if (trace.path === path) await workspace.close(id);
      await deleteTrace(path);
    },
  };
}

export function storedTracePath(home: string, name: string): string {
  if (!AUTOMATIC_NAME.test(name)) throw new InputError(msg`There is no such trace.`);
  return join(tracesFolder(home), name);
}
