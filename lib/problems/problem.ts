import { localize } from '@/lib/i18n/text';
import type { JsonPath } from '@/lib/json/value';
import type { ListKind } from '@/lib/protocol/lists';
import type { Sender } from '@/lib/protocol/message';
import { SEVERITIES, type Severity } from '@/lib/severity';

export interface Source {
  title: string;
  url?: string;
  /** The month in which the source was checked, for facts that may change, such as a host's limit. */
  asOf?: string;
}

export interface RuleInfo {
  /** Public: users silence rules by it. */
  id: string;
  severity: Severity;
  message: string;
  fix: string;
  sources: Source[];
  /** Set if its problems' details are what a server or a view wrote, which is never translated. */
  hasVerbatimDetail?: boolean;
}

export interface ItemRef {
  kind: ListKind;
  address: string;
}

/** One fault, however often it occurred. */
export interface Problem {
  rule: RuleInfo;
  /** Whose fault it is. */
  from: Sender;
  detail: string;
  /** The rule's default fix, or a more specific fix for this case. */
  fix: string;
  /** The tool, resource or prompt that it concerns. */
  item: ItemRef | undefined;
  /** The list in which the problem was found. Fetching that list again resolves the problem. */
  list: ListKind | undefined;
  /** The place in the message. */
  path: JsonPath | undefined;
  /** The number of occurrences, or zero once the problem is resolved. */
  count: number;
  /** The History row of its latest occurrence. */
  row: number;
}

export interface ProblemGroup {
  rule: RuleInfo;
  isSilenced: boolean;
  /** How many different problems the rule has found. */
  size: number;
}

export interface ItemMark {
  severity: Severity;
  count: number;
}

export function localizedDetail({ rule, detail }: Pick<Problem, 'rule' | 'detail'>): string {
  return rule.hasVerbatimDetail ? detail : localize(detail);
}

export function bySeverity(a: { rule: RuleInfo }, b: { rule: RuleInfo }): number {
  return SEVERITIES.indexOf(a.rule.severity) - SEVERITIES.indexOf(b.rule.severity);
}
