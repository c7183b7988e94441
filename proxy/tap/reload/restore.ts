import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { at, jsonEqual, objectAt, type JsonObject } from '@/lib/json/value';
import { CHANGING_CAPABILITIES } from '@/lib/protocol/listen';
import { isDeclared, LISTS } from '@/lib/protocol/lists';
import { describeRpcError, diagnoseErrorResponse, isErrorResponse } from '@/lib/protocol/message';
import { readServerInfo } from '@/lib/protocol/server-info';
import { declaringListChanges } from './declarations';
import type { HostSide } from './host-side';
import type { Link } from './link';
import { INITIALIZED } from './messages';
import { emptyList } from './stand-in';

/** Brings a new process to the state in which the host left the old one. */
export class Restoration {
  /** What the new process declares. Undefined until it has answered. */
  capabilities: JsonObject | undefined;

  constructor(
    private readonly link: Link,
    private readonly host: HostSide,
    private readonly timeoutMs: number,
  ) {}

  /** Resolves with a diagnosis if the process refuses the handshake. */
  async run(): Promise<Diagnosis | undefined> {
    const { link, host } = this;
    const { initialize, envelope = {}, isOpen } = host.session;
    if (!isOpen) return undefined;
    const method = initialize ? 'initialize' : 'server/discover';
    const response = await link.own.ask(method, initialize ?? { _meta: envelope });
    if (!response) return undefined;
    if (isErrorResponse(response)) {
      const fix = msg`Fix the error and save. If its protocol version has changed, restart the server in the host.`;
      return diagnoseErrorResponse(method, response.error, fix);
    }
    this.capabilities = readServerInfo(response.result).capabilities;
    if (initialize) link.send({ method: INITIALIZED });
    this.noteChangedHandshake(response);
    await this.subscribe();
    await this.announceChangedLists();
    return undefined;
  }

  private ask(method: string, params: JsonObject): Promise<JsonObject | undefined> {
    const { initialize, envelope = {} } = this.host.session;
    const whole = initialize ? params : { ...params, _meta: envelope };
    return this.link.own.ask(method, whole, this.timeoutMs);
  }

  private async subscribe(): Promise<void> {
    const { streams, logLevel, subscribed } = this.host.session;
    for (const listen of streams.values()) this.link.reopenStream(listen);
    const repeat = async (method: string, params: JsonObject): Promise<void> => {
      const response = await this.ask(method, params);
      if (response && isErrorResponse(response))
        this.note(
          msg`The new code refused ${method} with this error: ${describeRpcError(response.error)}`,
        );
    };
    await Promise.all([
      logLevel !== undefined && repeat('logging/setLevel', { level: logLevel }),
      ...Array.from(subscribed, (uri) => repeat('resources/subscribe', { uri })),
    ]);
  }

  private async announceChangedLists(): Promise<void> {
    const { session } = this.host;
    const { lists } = session;
    const kinds = lists.kinds.filter((kind) =>
      CHANGING_CAPABILITIES.includes(LISTS[kind].capability),
    );
    const changed = await Promise.all(
      kinds.map(async (kind) => {
        const { method, capability } = LISTS[kind];
        if (!isDeclared(kind, this.capabilities) && !lists.whole(kind)) return [];
        const hasChanged = await lists.refresh(kind, async (cursor) =>
          isDeclared(kind, this.capabilities)
            ? objectAt(await this.ask(method, cursor === undefined ? {} : { cursor }), 'result')
            : emptyList(kind),
        );
        return hasChanged ? [capability] : [];
      }),
    );
    for (const capability of new Set(changed.flat()))
      for (const message of session.listChanged(capability))
        this.host.send(this.link.pipeline, message);
  }

  /** The protocol has no way to tell a host of these changes. */
  private noteChangedHandshake(response: JsonObject): void {
    const { handshake: before } = this.host.session;
    if (!before) return;
    const [then, now] = [{ result: before }, response].map(
      (one) => (declaringListChanges(one) ?? one).result,
    );
    const changed = ['protocolVersion', 'capabilities', 'instructions'].filter(
      (key) => !jsonEqual(at(then, key), at(now, key)),
    );
    if (changed.length > 0)
      this.note(
        msg`The handshake now differs in ${changed.join(', ')}. The host sees that only when you restart the server there.`,
      );
  }

  private note(message: string): void {
    this.host.note(this.link.pipeline, message);
  }
}
