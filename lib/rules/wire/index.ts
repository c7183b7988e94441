import type { Rule } from '@/lib/problems/rule';
import { contentLengthFraming } from './content-length-framing';
import { crashAtExit } from './crash-at-exit';
import { extraEnvelopeKey } from './extra-envelope-key';
import { gluedOutput } from './glued-output';
import { invalidJson } from './invalid-json';
import { invalidJsonrpc } from './invalid-jsonrpc';
import { notUtf8 } from './not-utf8';
import { repeatedCursor } from './repeated-cursor';
import { repeatedResponse } from './repeated-response';
import { requestTimedOut } from './request-timed-out';
import { retypedId } from './retyped-id';
import { reusedId } from './reused-id';
import { stderrEncoding } from './stderr-encoding';
import { strayStdout } from './stray-stdout';
import { unansweredRequest } from './unanswered-request';
import { unknownId } from './unknown-id';

export const WIRE_RULES: Rule[] = [
  strayStdout,
  gluedOutput,
  contentLengthFraming,
  invalidJson,
  notUtf8,
  stderrEncoding,
  invalidJsonrpc,
  extraEnvelopeKey,
  unknownId,
  repeatedResponse,
  retypedId,
  reusedId,
  unansweredRequest,
  requestTimedOut,
  repeatedCursor,
  crashAtExit,
];
