import { isReadOnly } from '@/components/content/read-only';
import type { ConnectionState } from '@/lib/bridge/state';
import type { Json } from '@/lib/json/value';
import { viewUriOf } from '@/lib/protocol/apps';

/** The address of a tool's view, unless apps are switched off. A trace never runs a server's code. */
export function shownViewUri(
  connection: ConnectionState,
  tool: Json | undefined,
): string | undefined {
  return isReadOnly(connection) || connection.spec.without?.includes('apps')
    ? undefined
    : viewUriOf(tool);
}
