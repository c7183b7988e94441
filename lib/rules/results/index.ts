import type { Rule } from '@/lib/problems/rule';
import { badBase64 } from './bad-base64';
import { largeResult } from './large-result';
import { mimeMismatch } from './mime-mismatch';
import { missingStructuredContent } from './missing-structured-content';
import { missingTextFallback } from './missing-text-fallback';
import { outputSchemaMismatch } from './output-schema-mismatch';
import { oversizedMessage } from './oversized-message';
import { uncheckedResult } from './unchecked-result';

export const RESULT_RULES: Rule[] = [
  outputSchemaMismatch,
  missingStructuredContent,
  uncheckedResult,
  missingTextFallback,
  badBase64,
  mimeMismatch,
  largeResult,
  oversizedMessage,
];
