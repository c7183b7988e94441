import type { Rule } from '@/lib/problems/rule';
import { earlyRequest } from './early-request';
import { messageSchema } from './message-schema';
import { progressBackwards } from './progress-backwards';
import { refusedPing } from './refused-ping';
import { requestFromServer } from './request-from-server';
import { strayProgress } from './stray-progress';
import { undeclaredCapability } from './undeclared-capability';
import { unservedCapability } from './unserved-capability';
import { unservedList } from './unserved-list';

export const PROTOCOL_RULES: Rule[] = [
  messageSchema,
  requestFromServer,
  undeclaredCapability,
  unservedList,
  unservedCapability,
  refusedPing,
  earlyRequest,
  progressBackwards,
  strayProgress,
];
