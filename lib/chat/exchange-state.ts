import type { Diagnosis } from '@/lib/diagnosis';
import type { Reply } from '@/lib/model/api';
import type { Row } from '@/lib/session/rows';
import type { EventOf, WireText } from '@/lib/trace/events';
import type { ExchangeStatus } from './exchange';

/** One exchange with a model, as the page gets it. The request's body is read by its row's `event`. */
export interface ExchangeState {
  row: Row;
  status: ExchangeStatus;
  head: Pick<EventOf<'model-response'>, 'status' | 'headers'> | undefined;
  /** All of the response's body that has arrived. */
  body: WireText;
  /** Undefined for an API that this release cannot read. */
  reply: Reply | undefined;
  /** `call` is a place among the reply's calls. */
  mistakes: { call: number; message: string }[];
  firstTokenMs: number | undefined;
  diagnosis: Diagnosis | undefined;
}
