import type { Reply } from '@/lib/model/api';
import { modelLabel } from '@/lib/model/choice';
import type { ModelExchange } from './exchange';
import { lostInputOf } from './lost-input';
import type { ChatCall, Turn } from './state';

/** An exchange as a turn, in our own conversation or in a host's. `reply` has a host's calls unwrapped. */
export function turnFrom(exchange: ModelExchange, reply: Reply, calls: ChatCall[]): Turn {
  const { request, status, firstTokenMs, durationMs, failure } = exchange;
  const { seq, url, model = '', imitates } = request;
  const { text, reasoning, finish, usage } = reply;
  return {
    kind: 'turn',
    seq,
    model: modelLabel({ baseUrl: url, name: model, imitates }),
    status,
    text,
    reasoning,
    finish,
    calls,
    usage,
    firstTokenMs,
    durationMs,
    diagnosis: failure?.diagnosis,
    lostInput: lostInputOf(exchange),
    retryDelayMs: undefined,
  };
}
