import type { Rule } from '@/lib/problems/rule';
import { earlyRequest } from './early-request';
import { messageSchema } from './message-schema';
import { mixedCacheScope } from './mixed-cache-scope';
import { nonemptyResult } from './nonempty-result';
import { progressBackwards } from './progress-backwards';
import { refusedPing } from './refused-ping';
import { reopenedTask } from './reopened-task';
import { requestFromServer } from './request-from-server';
import { reservedErrorCode } from './reserved-error-code';
import { strayProgress } from './stray-progress';
import { undeclaredBySdk } from './undeclared-by-sdk';
import { undeclaredCapability } from './undeclared-capability';
import { unknownVersion } from './unknown-version';
import { unmatchedToolUse } from './unmatched-tool-use';
import { unrequestedLog } from './unrequested-log';
import { unrequestedNotification } from './unrequested-notification';
import { unservedCapability } from './unserved-capability';
import { unservedList } from './unserved-list';

export const PROTOCOL_RULES: Rule[] = [
  messageSchema,
  unknownVersion,
  nonemptyResult,
  reservedErrorCode,
  requestFromServer,
  undeclaredCapability,
  undeclaredBySdk,
  unrequestedLog,
  unrequestedNotification,
  unservedList,
  unservedCapability,
  refusedPing,
  earlyRequest,
  progressBackwards,
  strayProgress,
  mixedCacheScope,
  reopenedTask,
  unmatchedToolUse,
];
