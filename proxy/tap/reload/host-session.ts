import { at, objectAt, stringAt, type JsonObject } from '@/lib/json/value';
import { envelopeIn } from '@/lib/protocol/envelope';
import { LISTEN, SUBSCRIPTION_ID } from '@/lib/protocol/listen';
import { listKindOf } from '@/lib/protocol/lists';
import { idOf, isErrorResponse } from '@/lib/protocol/message';
import { isHandshakeMethod } from '@/lib/session/run-state';
import { HostLists } from './host-lists';
import { methodOf } from './messages';

/** What the host has set up with the server, and so what each new process must be told. */
export class HostSession {
  /** The params of the host's `initialize`, once that has succeeded. */
  initialize: JsonObject | undefined;
  /** The `_meta` that a modern host sends with every request. */
  envelope: JsonObject | undefined;
  /** The server's last result for the host's `initialize` or `server/discover`. */
  handshake: JsonObject | undefined;
  logLevel: string | undefined;
  readonly subscribed = new Set<string>();
  /** The host's acknowledged `subscriptions/listen` requests, by id. */
  readonly streams = new Map<string, JsonObject>();
  readonly lists = new HostLists();

  get isOpen(): boolean {
    return (this.initialize ?? this.envelope) !== undefined;
  }

  /** Call with each response that the host is given, whoever wrote it. */
  noteAnswer(request: JsonObject, response: JsonObject): void {
    const [method, params] = [methodOf(request), objectAt(request, 'params')];
    const kind = listKindOf(method);
    if (kind) this.lists.note(kind, request, response);
    if (method === LISTEN) this.streams.delete(idOf(request));
    if (isErrorResponse(response)) return;
    this.noteEnvelope(request);
    const uri = stringAt(params, 'uri') ?? '';
    if (isHandshakeMethod(method)) this.handshake = objectAt(response, 'result');
    if (method === 'initialize') this.initialize = params;
    else if (method === 'logging/setLevel') this.logLevel = stringAt(params, 'level');
    else if (method === 'resources/subscribe') this.subscribed.add(uri);
    else if (method === 'resources/unsubscribe') this.subscribed.delete(uri);
  }

  noteStream(request: JsonObject): void {
    this.streams.set(idOf(request), request);
    this.noteEnvelope(request);
  }

  /** The notifications that tell the host of a changed list: one, or one for each stream that asked. */
  listChanged(capability: string): JsonObject[] {
    const method = `notifications/${capability}/list_changed`;
    if (this.initialize) return at(this.handshake, 'capabilities', capability) ? [{ method }] : [];
    return [...this.streams.values()]
      .filter(({ params }) => at(params, 'notifications', `${capability}ListChanged`) === true)
      .map(({ id = null }) => ({ method, params: { _meta: { [SUBSCRIPTION_ID]: id } } }));
  }

  private noteEnvelope({ params }: JsonObject): void {
    this.envelope = envelopeIn(params) ?? this.envelope;
  }
}
