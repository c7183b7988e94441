import { Sandbox } from '@/proxy/apps/sandbox';
import type { Workspace } from '@/proxy/connection/workspace';
import { Guard, type GuardOptions } from '@/proxy/http/guard';
import { listen } from '@/proxy/http/listen';
import { packageFile } from '@/proxy/package-info';
import type { Bridge } from './bridge';
import type { InspectorPaths } from './operations';
import { loadPageFiles } from './page-files';
import { attachRoutes } from './routes';

export interface InspectorOptions extends GuardOptions, InspectorPaths {
  port: number | undefined;
  /** The port of apps' views. */
  sandboxPort?: number;
}

export interface Inspector {
  port: number;
  /** Loads the workspace's code on first use, so that the browser can be opened sooner. */
  workspace(): Promise<Workspace>;
  /** Resolves once every server that the inspector started has exited. */
  close(): Promise<void>;
}

export async function startInspector(options: InspectorOptions): Promise<Inspector> {
  const guard = new Guard(options);
  const sandbox = new Sandbox();
  const page = loadPageFiles(packageFile('out'), sandbox);
  let loading: Promise<Bridge> | undefined;
  const bridge = (): Promise<Bridge> =>
    (loading ??= import('./bridge').then(({ Bridge }) => new Bridge(options, sandbox)));
  const { port, servers } = await listen(options.port, options.host, (server) => {
    attachRoutes(server, guard, page, bridge);
  });
  const stopListening = (): void => {
    for (const server of servers) server.close().closeAllConnections();
    sandbox.close();
  };
  await sandbox.listen(options.sandboxPort, port, options.host).catch((error: unknown) => {
    stopListening();
    throw error;
  });
  return {
    port,
    workspace: async () => (await bridge()).workspace,
    async close() {
      stopListening();
      await (await loading)?.close();
    },
  };
}
