import type { Rule } from '@/lib/problems/rule';
import { booleanSchema } from './boolean-schema';
import { danglingRef } from './dangling-ref';
import { invalidDefault } from './invalid-default';
import { invalidLastModified } from './invalid-last-modified';
import { invalidParamHeader } from './invalid-param-header';
import { invalidSchema } from './invalid-schema';
import { invalidUri } from './invalid-uri';
import { invisibleCharacters } from './invisible-characters';
import { missingSchema } from './missing-schema';
import { noDescription } from './no-description';
import { noParameterDescription } from './no-parameter-description';
import { olderOutputDialect } from './older-output-dialect';
import { refusedOutputSchema } from './refused-output-schema';
import { remoteRef } from './remote-ref';
import { repeatedName } from './repeated-name';
import { repeatedSchemaId } from './repeated-schema-id';
import { requiredNotProperty } from './required-not-property';
import { rewrittenUri } from './rewritten-uri';
import { toolName } from './tool-name';
import { unknownDialect } from './unknown-dialect';
import { unlistedArguments } from './unlisted-arguments';
import { unportablePattern } from './unportable-pattern';

export const DEFINITION_RULES: Rule[] = [
  missingSchema,
  invalidSchema,
  booleanSchema,
  unknownDialect,
  olderOutputDialect,
  refusedOutputSchema,
  repeatedSchemaId,
  danglingRef,
  remoteRef,
  unportablePattern,
  requiredNotProperty,
  invalidDefault,
  repeatedName,
  noDescription,
  noParameterDescription,
  unlistedArguments,
  invisibleCharacters,
  invalidParamHeader,
  invalidUri,
  rewrittenUri,
  invalidLastModified,
  toolName,
];
