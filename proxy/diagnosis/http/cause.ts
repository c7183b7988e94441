import type { Diagnosis } from '@/lib/diagnosis';
import type { HttpExchange } from '@/proxy/http/exchange';

export type Explanation = Omit<Diagnosis, 'evidence'>;

/** One cause of a failed exchange. Returns undefined if the evidence does not fit. */
export type HttpCause = (exchange: HttpExchange) => Explanation | undefined;
