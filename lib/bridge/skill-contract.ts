import * as z from 'zod';
import type { SkillOutcome, SkillVerdict } from '@/lib/skills/verdict';
import { onConnection } from './inputs';

export const SKILL_OPERATIONS = {
  skillOutcomes: onConnection,
  skillVerdict: onConnection.extend({ uri: z.string() }),
  /** Verifies one skill, or all. Resolves once that has ended or was stopped. */
  verifySkills: onConnection.extend({ uri: z.string().optional() }),
  stopVerifyingSkills: onConnection,
};

export interface SkillOutputs {
  skillOutcomes: {
    /** For each skill of which more than the entry is known. */
    outcomes: [uri: string, outcome: SkillOutcome][];
    /** The JSON text of the array of entries that only `skills/get` gave. */
    unlisted: string;
    isVerifying: boolean;
  };
  skillVerdict: SkillVerdict | null;
  verifySkills: undefined;
  stopVerifyingSkills: undefined;
}
