import type { Json } from '@/lib/json/value';
import { MAX_SKILL_BYTES, MAX_SKILL_FILES, readSkill, type Skill } from '@/lib/skills/skill';
import { uriKey } from '@/lib/skills/uri';
import { formatBytes, formatCount } from '@/lib/text/units';
import type { Driver } from '@/proxy/driver/driver';
import { verifySkill } from '@/proxy/skills/verify-skill';
import type { OfficialFlags } from './arguments';
import { OfficialError } from './official-error';
import { skillReport, type SkillReport } from './skill-report';
import type { Output } from './work';

const DEFAULT_MAX_SKILLS = 256;
const DEFAULT_MAX_BYTES = 64 * 1024 * 1024;
const SKILL_LIMIT = `Only part of the skill was read, because it has over ${MAX_SKILL_FILES} files or ${formatBytes(MAX_SKILL_BYTES)}. mcp-inspect check reads more.`;

/** The work of `--verify`: a line for each of these entries, and the exit code of the worst. */
export async function verifyEntries(
  driver: Driver,
  entries: Json[],
  flags: OfficialFlags,
): Promise<Output> {
  const maxSkills = flags.skillCatalogMaxSkills ?? DEFAULT_MAX_SKILLS;
  const maxBytes = flags.skillCatalogMaxBytes ?? DEFAULT_MAX_BYTES;
  const catalogLimit = `No file was read, because the run had reached ${formatCount(maxSkills, 'skill')} or ${formatCount(maxBytes, 'byte')}. Raise --skill-catalog-max-skills or --skill-catalog-max-bytes, or verify this skill with skills/get.`;

  const skills = entries.map(readSkill);
  const sharedNames = sharedNamesOf(skills);
  const reports: SkillReport[] = [];
  let bytesRead = 0;
  for (const skill of skills) {
    const isWithinLimits = reports.length < maxSkills && bytesRead < maxBytes;
    const budget = { files: isWithinLimits ? MAX_SKILL_FILES : 0, bytes: MAX_SKILL_BYTES };
    const verdict = await verifySkill(driver, skill.entry, budget);
    bytesRead += verdict.files.reduce((sum, { actualSize = 0 }) => sum + actualSize, 0);
    reports.push(
      skillReport(skill, verdict, {
        sharesName: sharedNames.has(skill.name ?? ''),
        limitReason: isWithinLimits ? SKILL_LIMIT : catalogLimit,
      }),
    );
  }
  return outputOf(reports, flags);
}

function sharedNamesOf(skills: Skill[]): Set<string> {
  const uris = new Map(skills.map(({ name, uri }) => [name, uriKey(uri)]));
  return new Set(
    skills.flatMap(({ name, uri }) => (name && uris.get(name) !== uriKey(uri) ? name : [])),
  );
}

function outputOf(reports: SkillReport[], { requireDigests }: OfficialFlags): Output {
  const count = (outcome: SkillReport['outcome']): number =>
    reports.filter((report) => report.outcome === outcome).length;
  const counts = (['verified', 'failed', 'incomplete', 'unverifiable'] as const)
    .filter((outcome) => count(outcome) > 0)
    .map((outcome) => `${count(outcome)} ${outcome}`);
  const warnings = reports
    .flatMap(({ conformance }) => conformance)
    .filter(({ severity }) => severity === 'warning');
  if (warnings.length > 0) counts.push(`with ${formatCount(warnings.length, 'warning')}`);
  const summary =
    reports.length === 0
      ? 'The server lists no skills, so nothing was verified.'
      : `${formatCount(reports.length, 'skill')}: ${counts.join(', ')}.`;
  const code = (
    [
      ['skills_nonconformant', count('failed')],
      ['skills_incomplete', count('incomplete')],
      ['skills_unverifiable', requireDigests ? count('unverifiable') : 0],
    ] as const
  ).find(([, skills]) => skills > 0)?.[0];
  return { lines: reports, summary, error: code && new OfficialError(code, summary) };
}
