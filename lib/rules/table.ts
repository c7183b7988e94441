import { InputError } from '@/lib/errors';
import { english, msg } from '@/lib/i18n/text';
import type { RuleInfo } from '@/lib/problems/problem';
import type { Rule } from '@/lib/problems/rule';
import { didYouMean } from '@/lib/text/near-match';
import { APP_RULES, RUNNING_VIEW_RULES } from './apps';
import { CLIENT_RULES } from './client';
import { DEFINITION_RULES } from './definitions';
import { HOST_CHANGE_RULES } from './host-changes';
import { HOST_RULES } from './hosts';
import { HTTP_RULES } from './http';
import { LAUNCH_RULES } from './launch';
import { PROTOCOL_RULES } from './protocol';
import { RESULT_RULES } from './results';
import { SKILL_RULES } from './skills';
import { WIRE_RULES } from './wire';

const RUN_RULES_BY_TOPIC: Record<string, Rule[]> = {
  'The wire': WIRE_RULES,
  'The protocol': PROTOCOL_RULES,
  HTTP: HTTP_RULES,
  Definitions: DEFINITION_RULES,
  Results: RESULT_RULES,
  Skills: SKILL_RULES,
  Hosts: HOST_RULES,
  Apps: APP_RULES,
  'Apps, while a view runs': RUNNING_VIEW_RULES,
  Starting: LAUNCH_RULES,
  [english`The client, through a tap`]: CLIENT_RULES,
};

/** The rules that watch a run. */
export const RULES = Object.values(RUN_RULES_BY_TOPIC).flat();

export const RULES_BY_TOPIC: Record<string, RuleInfo[]> = {
  ...RUN_RULES_BY_TOPIC,
  [english`What a host changed, through the model tap`]: HOST_CHANGE_RULES,
};

export const RULE_IDS = Object.values(RULES_BY_TOPIC).flatMap((rules) => rules.map(({ id }) => id));

export function checkRuleId(typed: string): string {
  const id = typed.trim();
  if (RULE_IDS.includes(id)) return id;
  const advice = didYouMean(id, RULE_IDS) || ` ${msg`Each problem names its rule.`}`;
  throw new InputError(msg`No rule has the id "${id}".` + advice);
}
