import type { ConnectionState } from '@/lib/bridge/state';
import { useBridge } from './bridge';

/** Undefined once the connection has been closed. */
export function useConnection(id: string): ConnectionState | undefined {
  return useBridge(({ connections }) => connections.find((connection) => connection.id === id));
}

export function useIsProxyReachable(): boolean {
  return useBridge(({ link }) => link === 'open');
}
