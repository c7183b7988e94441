import type { SkillFinding } from './finding';
import type { SkillFile } from './skill';
import { MAIN_FILE } from './uri';

/**
 * - `verified`: the bytes have the listed digest and size.
 * - `mismatch`: they do not.
 * - `unverifiable`: the file was read, but the entry has no valid digest and size for it.
 * - `read-error`: the server did not give the file.
 * - `unread`: the file was not asked for, or no answer came.
 */
export type FileStatus = 'verified' | 'mismatch' | 'unverifiable' | 'read-error' | 'unread';

export interface FileVerdict {
  uri: string;
  path: string | undefined;
  status: FileStatus;
  expectedDigest: string | undefined;
  expectedSize: number | undefined;
  actualDigest?: string;
  actualSize?: number;
  /** For a `read-error`, what the server said or left out. */
  reason?: string;
  /** For SKILL.md, these include what is wrong with its front matter. */
  findings: SkillFinding[];
}

/** `doubtful` is a skill whose files all match, but which has a warning. */
export type SkillOutcome = 'verified' | 'doubtful' | 'failed' | 'unverifiable' | 'incomplete';

export interface SkillVerdict {
  outcome: SkillOutcome;
  /** Those that are not about the content of a file. */
  findings: SkillFinding[];
  files: FileVerdict[];
}

export function unread({ uri, path, digest, size }: SkillFile): FileVerdict {
  return { uri, path, status: 'unread', expectedDigest: digest, expectedSize: size, findings: [] };
}

export function skillVerdict(findings: SkillFinding[], files: FileVerdict[]): SkillVerdict {
  const all = [...findings, ...files.flatMap((file) => file.findings)];
  return { outcome: outcomeOf(all, files), findings, files };
}

function outcomeOf(findings: SkillFinding[], files: FileVerdict[]): SkillOutcome {
  if (findings.some(({ severity }) => severity === 'error')) return 'failed';
  const isDue = ({ path, expectedDigest }: FileVerdict): boolean =>
    path === MAIN_FILE || expectedDigest !== undefined;
  if (files.some((file) => file.status === 'unread' && isDue(file))) return 'incomplete';
  if (files.some(({ status }) => status !== 'verified')) return 'unverifiable';
  return findings.some(({ severity }) => severity === 'warning') ? 'doubtful' : 'verified';
}
