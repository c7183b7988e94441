import type { ConnectionState } from '@/lib/bridge/state';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget } from '@/lib/target/target';
import { ask } from './bridge';
import { goTo } from './place';

export function nameOfServer({ handshake, spec }: ConnectionState): string {
  return handshake?.serverName || describeTarget(spec.target);
}

export function goToServer(server: string): void {
  goTo({ server, item: undefined, form: undefined });
}

export async function openServer(spec: ServerSpec): Promise<void> {
  goTo({ server: await ask('open', { spec }), panel: undefined, item: undefined, form: undefined });
}
