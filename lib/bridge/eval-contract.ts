import * as z from 'zod';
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
};

export interface EvalOutputs {
  /** Null if the file has not changed. */
  evals: EvalsListing | null;
  editEval: undefined;
}
