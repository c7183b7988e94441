import pLimit from 'p-limit';
import type { Json } from '@/lib/json/value';
import { entryFindings } from '@/lib/skills/entry-findings';
import { judgeFile } from '@/lib/skills/judge-file';
import { filesOf, readSkill, type SkillFile } from '@/lib/skills/skill';
import { skillVerdict, unread, type FileVerdict, type SkillVerdict } from '@/lib/skills/verdict';
import type { Driver } from '@/proxy/driver/driver';
import { SKILL_READERS } from '@/proxy/store/skill-readers';

const READS_AT_ONCE = 4;

/** How much may still be read. Each read takes from it, so several skills can share one. */
export interface ReadBudget {
  files: number;
  bytes: number;
}

export const MAX_VERIFIED: Readonly<ReadBudget> = { files: 10_000, bytes: 256 * 1024 * 1024 };

/**
 * Reads the files of an entry of `skills/list` or `skills/get`, and judges them against it. A file
 * outside the skill's folder, or past the budget, stays unread. Throws a `Failure` if no answer comes.
 */
export async function verifySkill(
  driver: Driver,
  entry: Json,
  budget: ReadBudget = { ...MAX_VERIFIED },
): Promise<SkillVerdict> {
  const skill = readSkill(entry);
  const limit = pLimit(READS_AT_ONCE);
  const verify = async (file: SkillFile): Promise<FileVerdict> => {
    const listedSize = Math.max(0, file.size ?? 0);
    if (file.path === undefined || budget.files <= 0 || listedSize > budget.bytes)
      return unread(file);
    budget.files--;
    budget.bytes -= listedSize;
    const response = await driver.request('resources/read', { uri: file.uri });
    const verdict = judgeFile(skill, file, response, SKILL_READERS);
    budget.bytes -= (verdict.actualSize ?? 0) - listedSize;
    return verdict;
  };
  try {
    return skillVerdict(entryFindings(skill), await limit.map(filesOf(skill), verify));
  } finally {
    limit.clearQueue();
  }
}
