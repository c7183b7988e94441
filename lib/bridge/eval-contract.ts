import * as z from 'zod';
import { modelChoiceSchema } from '@/lib/model/choice';
import type { EvalResults, ScoreDetail } from './eval-results';
import { onConnection } from './inputs';
import type { ListedEntry } from './state';

export interface EvalsListing {
  path: string;
  /** Changes whenever the file does. */
  revision?: string;
  cases: ListedEntry[];
  /** Why the file cannot be read. */
  fault?: string;
}

export const EVAL_OPERATIONS = {
  /** `known` is the revision of the file that the page has. */
  evals: z.object({ known: z.string().optional() }),
  /** Replaces the case `was` by `text`, both JSON text. Omit `was` to add, or `text` to remove. */
  editEval: z
    .object({ was: z.string().optional(), text: z.string().optional() })
    .refine(({ was, text }) => was ?? text),
  runEvals: onConnection.extend({
    /** The saved case `id`, or the JSON text `draft` in its place. By default, all saved cases. */
    only: z
      .object({ key: z.string(), id: z.string().optional(), draft: z.string().optional() })
      .optional(),
    models: z.array(modelChoiceSchema).min(1),
    runs: z.int().positive().optional(),
    isTuned: z.boolean(),
  }),
  stopEvals: onConnection,
  clearEvalResults: onConnection,
  /** Without `description`, the server's own applies again. */
  tuneDescription: onConnection.extend({
    tool: z.string(),
    argument: z.string().optional(),
    description: z.string().optional(),
  }),
  /** `known` is the revision of the results that the page has. */
  evalResults: onConnection.extend({ known: z.int().optional() }),
  scoreDetail: onConnection.extend({ serial: z.int() }),
};

export interface EvalOutputs {
  /** Null if the file has not changed. */
  evals: EvalsListing | null;
  editEval: undefined;
  /** Sent when the runs have ended. */
  runEvals: undefined;
  stopEvals: undefined;
  clearEvalResults: undefined;
  tuneDescription: undefined;
  /** Null if nothing was run or tuned on the connection. */
  evalResults: EvalResults | 'unchanged' | null;
  /** Null if a later score has replaced it. */
  scoreDetail: ScoreDetail | null;
}
