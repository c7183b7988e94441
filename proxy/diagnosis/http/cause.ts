import type { Diagnosis } from '@/lib/diagnosis';
import type { HttpExchange } from '@/proxy/http/exchange';

export type Explanation = Omit<Diagnosis, 'evidence'>;

/** One reason why an exchange can fail. It explains an exchange only if the evidence fits. */
export type HttpCause = (exchange: HttpExchange) => Explanation | undefined;
