import { msg } from '@/lib/i18n/text';
import type { Source } from '@/lib/problems/problem';
import type { Rule } from '@/lib/problems/rule';
import { severityOf, type SkillFinding, type SkillRuleId } from '@/lib/skills/finding';

export function skillsSpecification(section: string): Source {
  return {
    title: msg`Skills specification`,
    url: `https://github.com/modelcontextprotocol/ext-skills/blob/main/specification/stable/skills.mdx#${section}`,
  };
}

/** A rule that reports the ledger's findings with its id, so that Problems and a skill's verdict agree. */
export function skillRule(id: SkillRuleId, section: string, message: string, fix: string): Rule {
  return {
    id,
    severity: severityOf(id),
    message,
    fix,
    sources: [skillsSpecification(section)],
    watch(report, { skills }) {
      const reportOwn = (findings: SkillFinding[]): void => {
        for (const { rule, message, fix, path } of findings)
          if (rule === id) report(message, { path, fix });
      };
      return {
        message() {
          reportOwn(skills.found);
        },
        item({ kind, definition }) {
          if (kind === 'skills') reportOwn(skills.findingsOfEntry(definition));
        },
      };
    },
  };
}
