import { InputError } from '@/lib/errors';
import type { Rule } from '@/lib/problems/rule';
import { didYouMean } from '@/lib/text/near-match';
import { badBase64 } from './bad-base64';
import { danglingRef } from './dangling-ref';
import { earlyRequest } from './early-request';
import { extraEnvelopeKey } from './extra-envelope-key';
import { gluedOutput } from './glued-output';
import { hostArrayItems } from './host-array-items';
import { hostDescriptionLength } from './host-description-length';
import { hostGeminiKeywords } from './host-gemini-keywords';
import { hostNameCharacters } from './host-name-characters';
import { hostNameLength } from './host-name-length';
import { hostPropertyKey } from './host-property-key';
import { hostRootSchema } from './host-root-schema';
import { hostToolCount } from './host-tool-count';
import { httpContentType } from './http-content-type';
import { httpStatus } from './http-status';
import { invalidDefault } from './invalid-default';
import { invalidJson } from './invalid-json';
import { invalidJsonrpc } from './invalid-jsonrpc';
import { invalidParamHeader } from './invalid-param-header';
import { invalidSchema } from './invalid-schema';
import { invisibleCharacters } from './invisible-characters';
import { largeResult } from './large-result';
import { messageSchema } from './message-schema';
import { mimeMismatch } from './mime-mismatch';
import { missingSchema } from './missing-schema';
import { missingStructuredContent } from './missing-structured-content';
import { missingTextFallback } from './missing-text-fallback';
import { noDescription } from './no-description';
import { notUtf8 } from './not-utf8';
import { outputSchemaMismatch } from './output-schema-mismatch';
import { oversizedMessage } from './oversized-message';
import { progressBackwards } from './progress-backwards';
import { refusedPing } from './refused-ping';
import { remoteRef } from './remote-ref';
import { repeatedCursor } from './repeated-cursor';
import { repeatedName } from './repeated-name';
import { repeatedResponse } from './repeated-response';
import { requestFromServer } from './request-from-server';
import { requestTimedOut } from './request-timed-out';
import { requiredNotProperty } from './required-not-property';
import { retypedId } from './retyped-id';
import { reusedId } from './reused-id';
import { strayProgress } from './stray-progress';
import { strayStdout } from './stray-stdout';
import { toolName } from './tool-name';
import { unansweredRequest } from './unanswered-request';
import { uncheckedResult } from './unchecked-result';
import { undeclaredCapability } from './undeclared-capability';
import { unknownId } from './unknown-id';
import { unportablePattern } from './unportable-pattern';
import { unservedCapability } from './unserved-capability';
import { unservedList } from './unserved-list';

export const RULES_BY_TOPIC: Record<string, Rule[]> = {
  'The wire': [
    strayStdout,
    gluedOutput,
    invalidJson,
    notUtf8,
    invalidJsonrpc,
    extraEnvelopeKey,
    unknownId,
    repeatedResponse,
    retypedId,
    reusedId,
    unansweredRequest,
    requestTimedOut,
    repeatedCursor,
  ],
  'The protocol': [
    messageSchema,
    requestFromServer,
    undeclaredCapability,
    unservedList,
    unservedCapability,
    refusedPing,
    earlyRequest,
    progressBackwards,
    strayProgress,
    httpStatus,
    httpContentType,
  ],
  Definitions: [
    missingSchema,
    invalidSchema,
    danglingRef,
    remoteRef,
    unportablePattern,
    requiredNotProperty,
    invalidDefault,
    repeatedName,
    noDescription,
    invisibleCharacters,
    invalidParamHeader,
    toolName,
  ],
  Results: [
    outputSchemaMismatch,
    missingStructuredContent,
    uncheckedResult,
    missingTextFallback,
    badBase64,
    mimeMismatch,
    largeResult,
    oversizedMessage,
  ],
  Hosts: [
    hostNameCharacters,
    hostNameLength,
    hostRootSchema,
    hostPropertyKey,
    hostDescriptionLength,
    hostToolCount,
    hostArrayItems,
    hostGeminiKeywords,
  ],
};

export const RULES = Object.values(RULES_BY_TOPIC).flat();

export function checkRuleId(typed: string): string {
  const [id, ids] = [typed.trim(), RULES.map((rule) => rule.id)];
  if (ids.includes(id)) return id;
  throw new InputError(
    `No rule has the id "${id}".${didYouMean(id, ids) || ' Each problem names its rule.'}`,
  );
}
