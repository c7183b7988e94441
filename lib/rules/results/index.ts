import type { Rule } from '@/lib/problems/rule';
import { badBase64 } from './bad-base64';
import { emptyResult } from './empty-result';
import { escapedText } from './escaped-text';
import { largeResult } from './large-result';
import { mimeMismatch } from './mime-mismatch';
import { missingStructuredContent } from './missing-structured-content';
import { missingTextFallback } from './missing-text-fallback';
import { outputSchemaMismatch } from './output-schema-mismatch';
import { oversizedMessage } from './oversized-message';
import { refusedResult } from './refused-result';
import { uncheckedResult } from './unchecked-result';
import { unparsableInPython } from './unparsable-in-python';

export const RESULT_RULES: Rule[] = [
  outputSchemaMismatch,
  missingStructuredContent,
  refusedResult,
  uncheckedResult,
  missingTextFallback,
  emptyResult,
  escapedText,
  badBase64,
  mimeMismatch,
  largeResult,
  oversizedMessage,
  unparsableInPython,
];
