import type { Rule } from '@/lib/problems/rule';
import { abandonedStart } from './abandoned-start';
import { undeclaredRequest } from './undeclared-request';
import { unlistedName } from './unlisted-name';
import { wrongArguments } from './wrong-arguments';

export const CLIENT_RULES: Rule[] = [
  unlistedName,
  wrongArguments,
  undeclaredRequest,
  abandonedStart,
];

/** A call with one of these problems did not do what the model meant, whatever its answer says. */
export const WRONG_CALL_RULE_IDS = [unlistedName.id, wrongArguments.id];
