import type { JsonPath } from '@/lib/json/value';
import type { Severity } from '@/lib/severity';

/** The id of the rule that reports each kind of finding. */
const RULE_OF_CODE = {
  'malformed-uri': 'skill-uri',
  'name-path-mismatch': 'skill-uri',
  'repeated-uri': 'skill-uri',
  'missing-name': 'skill-name',
  'malformed-name': 'skill-name',
  'missing-description': 'skill-front-matter',
  'malformed-description': 'skill-front-matter',
  'malformed-compatibility': 'skill-front-matter',
  'malformed-metadata': 'skill-front-matter',
  'missing-manifest': 'skill-manifest',
  'manifest-missing-self': 'skill-manifest',
  'duplicate-resource': 'skill-manifest',
  'resource-outside-skill-root': 'skill-manifest',
  'missing-digest': 'skill-manifest',
  'malformed-digest': 'skill-manifest',
  'missing-size': 'skill-manifest',
  'malformed-size': 'skill-manifest',
  'resource-limit-exceeded': 'skill-too-large',
  'size-limit-exceeded': 'skill-too-large',
  'dynamic-resources': 'skill-dynamic',
  'digest-mismatch': 'skill-digest',
  'size-mismatch': 'skill-digest',
  'unreadable-file': 'skill-unreadable-file',
  'unlisted-file': 'skill-unlisted-file',
  'frontmatter-absent': 'skill-front-matter-differs',
  'frontmatter-unparsable': 'skill-front-matter-differs',
  'frontmatter-mismatch': 'skill-front-matter-differs',
  'frontmatter-ambiguous': 'skill-ambiguous-yaml',
  unchecked: 'skill-unchecked',
  'get-failed': 'skill-get',
  'get-differs': 'skill-get-differs',
  'directory-failed': 'skill-directory',
} as const;

export type FindingCode = keyof typeof RULE_OF_CODE;
export type SkillRuleId = (typeof RULE_OF_CODE)[FindingCode];

const LESSER_SEVERITIES: Partial<Record<SkillRuleId, Severity>> = {
  'skill-too-large': 'warning',
  'skill-ambiguous-yaml': 'warning',
  'skill-unchecked': 'warning',
  'skill-get-differs': 'warning',
  'skill-dynamic': 'hint',
};

/** One way in which a skill breaks the specification, or may be refused by a host. */
export interface SkillFinding {
  code: FindingCode;
  rule: SkillRuleId;
  severity: Severity;
  message: string;
  fix: string;
  /** The place in the entry, for a fault of the entry itself. */
  path?: JsonPath;
  /** The URI of the file that it concerns. */
  file?: string;
}

export function severityOf(rule: SkillRuleId): Severity {
  return LESSER_SEVERITIES[rule] ?? 'error';
}

export function finding(
  code: FindingCode,
  message: string,
  fix: string,
  place: Pick<SkillFinding, 'path' | 'file'> = {},
): SkillFinding {
  const rule = RULE_OF_CODE[code];
  return { code, rule, severity: severityOf(rule), message, fix, ...place };
}
