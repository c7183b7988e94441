import { withoutUndefined } from '@/lib/config/shape';
import type { JsonObject } from '@/lib/json/value';
import type { FindingCode, SkillFinding } from '@/lib/skills/finding';
import { DIGEST } from '@/lib/skills/manifest-findings';
import type { Skill } from '@/lib/skills/skill';
import { MAIN_FILE } from '@/lib/skills/uri';
import type { FileVerdict, SkillVerdict } from '@/lib/skills/verdict';
import { quoted } from '@/lib/text/plain';

// Puts our verdict on a skill into the shape of the official Inspector's `--verify` line.

/** The official Inspector does not look for these, so they are shown but keep its exit code. */
const ONLY_WARNINGS: FindingCode[] = ['malformed-compatibility', 'malformed-metadata'];
const FIRST_RULES = ['skill-name', 'skill-front-matter'];

export type SkillReport = JsonObject & {
  conformance: JsonObject[];
  outcome: 'verified' | 'failed' | 'incomplete' | 'unverifiable';
};

interface Context {
  /** Whether the catalog has a skill of the same name under another URI. */
  sharesName: boolean;
  /** What to say if files were left unread. */
  limitReason: string;
}

export function skillReport(
  skill: Skill,
  { findings, files: verdicts }: SkillVerdict,
  { sharesName, limitReason }: Context,
): SkillReport {
  const isFirst = ({ rule }: SkillFinding): number => Number(FIRST_RULES.includes(rule));
  const conformance = findings.toSorted((a, b) => isFirst(b) - isFirst(a)).map(issueOf);
  if (sharesName) {
    const message = `Another skill is named ${quoted(skill.name ?? '')} too. That is allowed, since a host tells them apart by URI.`;
    conformance.push({ code: 'duplicate-name', severity: 'warning', message });
  }
  const ofFiles = verdicts.flatMap((file) => file.findings);
  const frontmatter = ofFiles.filter(({ code }) => code.startsWith('frontmatter-')).map(issueOf);
  const isMainListed = skill.manifest.some(({ path }) => path === MAIN_FILE);
  const files = verdicts
    .filter(({ status }) => status !== 'unread')
    .filter(({ path, status }) => isMainListed || path !== MAIN_FILE || status === 'read-error')
    .map(fileReport);

  const incomplete = verdicts.some(({ path, status }) => status === 'unread' && path !== undefined)
    ? limitReason
    : ofFiles.find(({ code }) => code === 'unchecked')?.message;
  const ok =
    ![...conformance, ...frontmatter].some(({ severity }) => severity === 'error') &&
    !files.some(({ status }) => status === 'mismatch' || status === 'read-error');
  const outcomeIfRead = skill.isDynamic ? 'unverifiable' : 'verified';
  return {
    uri: skill.uri,
    name: [skill.name?.trim(), skill.folder?.split('/').at(-1)].find(Boolean) ?? skill.uri,
    conformance,
    frontmatter,
    files,
    ...withoutUndefined({ incomplete }),
    ok,
    outcome: ok ? (incomplete ? 'incomplete' : outcomeIfRead) : 'failed',
  };
}

function issueOf({ code, severity, message, fix, file }: SkillFinding): JsonObject {
  // The official Inspector reads only YAML 1.2, so another parser's reading is a mismatch.
  const isAmbiguous = code === 'frontmatter-ambiguous';
  const isError = isAmbiguous || (severity === 'error' && !ONLY_WARNINGS.includes(code));
  return withoutUndefined({
    code: isAmbiguous ? 'frontmatter-mismatch' : code,
    severity: isError ? 'error' : 'warning',
    message: `${message} ${fix}`,
    resourceUri: file,
  });
}

function fileReport(file: FileVerdict): JsonObject {
  const { uri, status, expectedDigest, actualDigest, expectedSize, actualSize } = file;
  if (status === 'read-error') return withoutUndefined({ uri, status, reason: file.reason });
  const sizes = expectedSize === undefined ? {} : { expectedSize, actualSize };
  if (expectedSize !== undefined && expectedSize !== actualSize) {
    const reason = file.findings.map(({ message, fix }) => `${message} ${fix}`)[0];
    return withoutUndefined({ uri, status, ...sizes, expectedDigest, reason });
  }
  if (!DIGEST.test(expectedDigest ?? '')) {
    const reason = 'The entry has no valid digest for this file.';
    return withoutUndefined({ uri, status, expectedDigest, reason });
  }
  const byDigest = actualDigest === expectedDigest ? 'verified' : 'mismatch';
  return withoutUndefined({ uri, status: byDigest, actualDigest, expectedDigest, ...sizes });
}
