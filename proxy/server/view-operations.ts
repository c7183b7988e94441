import type { ViewOutputs } from '@/lib/bridge/view-contract';
import { stringifyJson } from '@/lib/json/text';
import type { EventBody } from '@/lib/trace/events';
import type { Sandbox } from '@/proxy/apps/sandbox';
import type { Workspace } from '@/proxy/connection/workspace';
import type { Handlers } from './handlers';

/** The recording operations do not wait for anything, so a view's events keep their order. */
export function viewOperations(
  workspace: Workspace,
  sandbox: Sandbox,
): Pick<Handlers, keyof ViewOutputs> {
  const record = (connection: string, event: EventBody): void => {
    workspace.get(connection).pipeline.record(event);
  };
  return {
    async openView({ connection: id, tool }) {
      const connection = workspace.get(id);
      const firstRow = connection.trace.history.rows.length;
      const { openView } = await import('@/proxy/apps/open-view');
      return { firstRow, outcome: await openView(connection, tool, sandbox) };
    },
    recordViewMessage({ connection, view, isFromView, raw }) {
      record(connection, {
        from: isFromView ? 'server' : 'client',
        kind: 'view-message',
        view,
        raw,
      });
    },
    recordViewReport({ connection, view, report }) {
      record(connection, { from: 'server', kind: 'view-report', view, ...report });
    },
    async forwardViewRequest({ connection, view, id }) {
      const { forwardRequest } = await import('@/proxy/apps/forward-request');
      return stringifyJson(await forwardRequest(workspace.get(connection), view, id));
    },
    isViewFetched: ({ path }) => sandbox.isFetched(path),
    closeView({ connection, view, path, diagnosis }) {
      sandbox.withdraw(path);
      record(connection, { from: 'client', kind: 'view-close', view, diagnosis });
    },
  };
}
