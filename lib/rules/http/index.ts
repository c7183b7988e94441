import type { Rule } from '@/lib/problems/rule';
import { httpByteOrderMark } from './http-byte-order-mark';
import { httpContentType } from './http-content-type';
import { httpDroppedHeader } from './http-dropped-header';
import { httpEventId } from './http-event-id';
import { httpLostSession } from './http-lost-session';
import { httpMisplacedResponse } from './http-misplaced-response';
import { httpSessionId } from './http-session-id';
import { httpStatus } from './http-status';
import { httpStickyCookie } from './http-sticky-cookie';

export const HTTP_RULES: Rule[] = [
  httpStatus,
  httpContentType,
  httpByteOrderMark,
  httpSessionId,
  httpMisplacedResponse,
  httpDroppedHeader,
  httpLostSession,
  httpEventId,
  httpStickyCookie,
];
