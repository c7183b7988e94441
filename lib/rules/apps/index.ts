import type { Rule } from '@/lib/problems/rule';
import { viewBlocked } from './view-blocked';
import { viewChanged } from './view-changed';
import { viewCspDiffers } from './view-csp-differs';
import { viewCspEntry } from './view-csp-entry';
import { viewDomain } from './view-domain';
import { viewEarlyRequest } from './view-early-request';
import { viewEval } from './view-eval';
import { viewFlatKey } from './view-flat-key';
import { viewHandshake } from './view-handshake';
import { viewInvalidMessage } from './view-invalid-message';
import { viewLarge } from './view-large';
import { viewLateHandler } from './view-late-handler';
import { viewLoadFailed } from './view-load-failed';
import { viewMimeType } from './view-mime-type';
import { viewMisplacedSetting } from './view-misplaced-setting';
import { viewMisspeltKey } from './view-misspelt-key';
import { viewNeedsOpenAi } from './view-needs-openai';
import { viewNoFallback } from './view-no-fallback';
import { viewNoHtml } from './view-no-html';
import { viewNoSize } from './view-no-size';
import { viewOpenAiKeys } from './view-openai-keys';
import { viewRefusedCall } from './view-refused-call';
import { viewRelativeUrl } from './view-relative-url';
import { viewStopped } from './view-stopped';
import { viewStorage } from './view-storage';
import { viewUncaughtError } from './view-uncaught-error';
import { viewUndeclaredOrigin } from './view-undeclared-origin';
import { viewUnreadable } from './view-unreadable';
import { viewUri } from './view-uri';
import { viewVisibility } from './view-visibility';

/** These need no browser, though a running view can tell some of them more. */
export const APP_RULES: Rule[] = [
  viewUri,
  viewUnreadable,
  viewNoHtml,
  viewMimeType,
  viewUndeclaredOrigin,
  viewRelativeUrl,
  viewMisplacedSetting,
  viewCspEntry,
  viewMisspeltKey,
  viewVisibility,
  viewNoFallback,
  viewCspDiffers,
  viewDomain,
  viewFlatKey,
  viewOpenAiKeys,
  viewNeedsOpenAi,
  viewLarge,
  viewChanged,
];

export const RUNNING_VIEW_RULES: Rule[] = [
  viewHandshake,
  viewRefusedCall,
  viewEval,
  viewBlocked,
  viewStorage,
  viewLoadFailed,
  viewInvalidMessage,
  viewLateHandler,
  viewEarlyRequest,
  viewNoSize,
  viewUncaughtError,
  viewStopped,
];
