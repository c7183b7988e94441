import type { TimelineOutputs } from '@/lib/bridge/timeline-contract';
import { InputError, messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { RelatedTraces } from '@/lib/timeline/state';
import { OpenedTrace } from '@/proxy/connection/opened-trace';
import type { Workspace } from '@/proxy/connection/workspace';
import type { JoinedTraces } from '@/proxy/timeline/joined-traces';
import type { Handlers } from './handlers';
import { storedTracePath } from './trace-operations';

export function timelineOperations(
  workspace: Workspace,
  home: string,
): Pick<Handlers, keyof TimelineOutputs> {
  const followed = new WeakMap<OpenedTrace, Promise<JoinedTraces>>();

  async function follow(view: OpenedTrace): Promise<JoinedTraces> {
    const { JoinedTraces } = await import('@/proxy/timeline/joined-traces');
    const joined = await JoinedTraces.of(view.trace, home);
    joined
      .follow(view.closed, () => view.emit('reread'))
      .catch((error: unknown) => {
        if (!view.closed.aborted)
          workspace.emit(
            'notice',
            msg`The servers' traces can no longer be read: ${messageOf(error)}`,
          );
      });
    return joined;
  }

  /** Undefined unless the connection is a model tap's trace. */
  async function joinedOf(connection: string): Promise<JoinedTraces | undefined> {
    const view = workspace.view(connection);
    if (!(view instanceof OpenedTrace) || !view.trace.history.model.start?.modelApi)
      return undefined;
    if (!followed.has(view)) followed.set(view, follow(view));
    return followed.get(view);
  }

  async function relatedTo(connection: string): Promise<RelatedTraces | null> {
    const { trace } = workspace.view(connection);
    const joined = await joinedOf(connection);
    await joined?.update();
    if (joined) return { side: 'servers', traces: joined.related };
    if (!trace.history.model.start?.tap) return null;
    const { modelTapsDuring } = await import('@/proxy/timeline/model-taps');
    return { side: 'models', traces: await modelTapsDuring(trace, home) };
  }

  return {
    relatedTraces: ({ connection }) => relatedTo(connection),
    async openRelatedTrace({ connection, path }) {
      if (!(await relatedTo(connection))?.traces.some((trace) => trace.path === path))
        throw new InputError(msg`There is no such trace.`);
      return workspace.openTrace(path).id;
    },
    async addServerTrace({ connection, name, fileName }) {
      const joined = await joinedOf(connection);
      if (!joined) throw new InputError(msg`Only a model tap's trace can take a server's.`);
      joined.addNamed(storedTracePath(home, name), fileName);
      await joined.update();
    },
    serverSides: async ({ connection, request }) => {
      const row = workspace.view(connection).trace.history.modelRows.rowOfRequest.get(request);
      return (await joinedOf(connection))?.serverSides(row).map((side) => side ?? null) ?? [];
    },
  };
}
