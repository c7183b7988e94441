import { randomUUID } from 'node:crypto';
import { english } from '@/lib/i18n/text';
import { objectAt, type Json, type JsonObject } from '@/lib/json/value';
import { cancellationOf, idCancelledBy } from '@/lib/protocol/cancellation';
import { idOf, kindOf } from '@/lib/protocol/message';

/**
 * The server's requests to the host, such as for roots or elicitation. Each process starts its ids
 * from the same number, so a late answer to an old process could pass for the answer to a new one.
 */
export class ServerRequests {
  /** The open requests, by the id that the host knows. */
  private readonly open = new Map<string, { hostId: Json; serverId: Json }>();
  /** The ids that the host may still answer, though their process has ended. */
  private readonly orphaned = new Set<string>();

  /** Notes a server's message. Returns what the host must get in its place, if its id is taken. */
  toHost(message: JsonObject): JsonObject | undefined {
    const cancelled = idCancelledBy(message);
    if (cancelled !== undefined) return this.cancel(cancelled, message);
    if (kindOf(message) !== 'request') return undefined;
    const { id: serverId = null } = message;
    const hostId = this.orphaned.has(idOf(message)) ? randomUUID() : serverId;
    this.open.set(idOf({ id: hostId }), { hostId, serverId });
    return hostId === serverId ? undefined : { ...message, id: hostId };
  }

  /** Notes a host's response. Returns what the server must get in its place, if that differs. */
  toServer(response: JsonObject): JsonObject | 'nothing' | undefined {
    const id = idOf(response);
    if (this.orphaned.delete(id)) return 'nothing';
    const request = this.open.get(id);
    this.open.delete(id);
    if (!request || request.hostId === request.serverId) return undefined;
    return { ...response, id: request.serverId };
  }

  /** Call when the process has ended. Returns the cancellations that close the host's dialogs. */
  orphanAll(): JsonObject[] {
    const requests = [...this.open.values()];
    for (const id of this.open.keys()) this.orphaned.add(id);
    this.open.clear();
    return requests.map(({ hostId }) => cancellationOf(hostId, english`The server has stopped.`));
  }

  private cancel(id: string, message: JsonObject): JsonObject | undefined {
    for (const [key, { hostId, serverId }] of this.open) {
      if (idOf({ id: serverId }) !== id) continue;
      this.open.delete(key);
      if (hostId === serverId) return undefined;
      this.orphaned.add(key);
      return { ...message, params: { ...objectAt(message, 'params'), requestId: hostId } };
    }
    return undefined;
  }
}
