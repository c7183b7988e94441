import type { Rule } from '@/lib/problems/rule';
import { danglingRef } from './dangling-ref';
import { invalidDefault } from './invalid-default';
import { invalidParamHeader } from './invalid-param-header';
import { invalidSchema } from './invalid-schema';
import { invisibleCharacters } from './invisible-characters';
import { missingSchema } from './missing-schema';
import { noDescription } from './no-description';
import { remoteRef } from './remote-ref';
import { repeatedName } from './repeated-name';
import { requiredNotProperty } from './required-not-property';
import { toolName } from './tool-name';
import { unportablePattern } from './unportable-pattern';

export const DEFINITION_RULES: Rule[] = [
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
];
