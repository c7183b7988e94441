import { isAboutModel, type TraceEvent } from '@/lib/trace/events';
import { ModelExchange } from './exchange';

/** Reads the exchange that the events of a model's row hold. */
export function exchangeIn(events: readonly TraceEvent[]): ModelExchange | undefined {
  let exchange: ModelExchange | undefined;
  for (const event of events) {
    if (event.kind === 'model-request') exchange = new ModelExchange(event);
    else if (isAboutModel(event) && event.kind !== 'chat') exchange?.add(event);
  }
  return exchange;
}
