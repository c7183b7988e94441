import { Workspace } from '@/proxy/connection/workspace';
import { packageFile } from '@/proxy/package-info';
import { Bridge } from './bridge';
import { Guard, type GuardOptions } from './guard';
import { listen } from './listen';
import { createOperations, type Places } from './operations';
import { loadPageFiles } from './page-files';
import { attachRoutes } from './routes';

export interface InspectorOptions extends GuardOptions, Places {
  port: number | undefined;
}

export interface Inspector {
  port: number;
  workspace: Workspace;
  /** Resolves once every server that it started is gone. */
  close(): Promise<void>;
}

export async function startInspector(options: InspectorOptions): Promise<Inspector> {
  const workspace = new Workspace(options.home);
  const bridge = new Bridge(workspace, createOperations(workspace, options));
  const guard = new Guard(options);
  const page = loadPageFiles(packageFile('out'));
  const { port, servers } = await listen(options.port, options.host, (server) => {
    attachRoutes(server, guard, page, bridge);
  });
  return {
    port,
    workspace,
    async close() {
      for (const server of servers) server.close().closeAllConnections();
      bridge.close();
      await workspace.closeAll();
    },
  };
}
