import { messageOf } from '@/lib/errors';
import type { Json, JsonObject } from '@/lib/json/value';
import { idCancelledBy } from '@/lib/protocol/cancellation';
import { INTERNAL_ERROR } from '@/lib/protocol/error-codes';
import { idOf, kindOf } from '@/lib/protocol/message';
import { frameOf } from '@/proxy/pipeline/frame';
import type { Channel } from '@/proxy/transports/channel';
import { ClientTasks } from './client-tasks';
import type { ClientContext } from './context';
import { Refusal } from './questions';

/** Answers the requests that a legacy server sends, however malformed, until `signal` fires. */
export function answerServerRequests(
  channel: Channel,
  { questions, requests }: ClientContext,
  signal: AbortSignal,
): void {
  const tasks = new ClientTasks(questions, signal);
  const open = new Map<string, AbortController>();

  async function resultOf(method: string, params: Json, cancelled: AbortSignal): Promise<Json> {
    if (method === 'ping') return {};
    const ofTask = questions.offersTasks ? tasks.handle(method, params) : undefined;
    return ofTask ?? questions.ask(method, params, cancelled);
  }

  async function answer(request: JsonObject, method: string): Promise<void> {
    const { id = null, params = {} } = request;
    const cancellation = new AbortController();
    open.set(idOf(request), cancellation);
    const outcome = await resultOf(method, params, cancellation.signal).then(
      (result) => ({ result }),
      (error: unknown) => {
        const code = error instanceof Refusal ? error.code : INTERNAL_ERROR;
        return { error: { code, message: messageOf(error) } };
      },
    );
    open.delete(idOf(request));
    if (!cancellation.signal.aborted) await channel.send({ frame: frameOf({ id, ...outcome }) });
  }

  function onMessage(message: JsonObject): void {
    const { method } = message;
    const cancelled = idCancelledBy(message);
    if (cancelled !== undefined) open.get(cancelled)?.abort();
    // If the answer cannot be delivered, History shows that.
    if (typeof method === 'string' && kindOf(message) === 'request')
      answer(message, method).catch(() => undefined);
  }

  requests.on('message', onMessage);
  signal.addEventListener('abort', () => {
    requests.off('message', onMessage);
    for (const cancellation of open.values()) cancellation.abort();
  });
}
