import { SamplingRequest } from '@/lib/chat/sampling';
import type { EndReason } from '@/lib/chat/state';
import type { Diagnosis } from '@/lib/diagnosis';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { textOf } from '@/lib/model/writing';
import { excerpt } from '@/lib/text/plain';
import type { Connection } from '@/proxy/connection/connection';
import type { ModelClient } from '@/proxy/model/model-client';
import { Conversation } from './conversation';

const TITLE_LENGTH = 80;

/**
 * Lets a model answer a sampling request that the user has approved. If it cannot, the question stays
 * open, and this resolves with the reason. Closing the question in any way stops the model.
 */
export async function answerSampling(
  connection: Connection,
  id: number,
  model: ModelClient,
): Promise<Diagnosis | undefined> {
  const { questions } = connection;
  const sampling = new SamplingRequest(questions.paramsOf(id));
  const stop = new AbortController();
  const stopIfClosed = (): void => {
    if (!questions.state.some((question) => question.id === id)) stop.abort();
  };
  let conversation: Conversation | undefined;
  let reason: EndReason = 'failed';
  connection.on('change', stopIfClosed);
  try {
    const request = sampling.forModel();
    const parts = request.messages.findLast((message) => message.role === 'user')?.parts ?? [];
    const title = excerpt(textOf(parts), TITLE_LENGTH);
    conversation = Conversation.begin(connection, { purpose: 'sampling', title });
    conversation.say(parts);
    const { reply, failure } = await conversation.ask(request, { model, signal: stop.signal });
    if (stop.signal.aborted) reason = 'stopped';
    else if (failure) return failure.diagnosis;
    else {
      questions.answer(id, sampling.resultOf(reply, model.choice.name));
      reason = reply.calls.length > 0 ? 'calls' : 'answered';
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const fix = conversation
      ? msg`Ask again, or answer by hand.`
      : msg`Answer by hand, or reject it.`;
    return { cause: error.message, evidence: [], fix };
  } finally {
    connection.off('change', stopIfClosed);
    conversation?.end(reason);
  }
}
