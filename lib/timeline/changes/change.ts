import type { RuleInfo } from '@/lib/problems/problem';

/** Something that the host changed on the way to the model, or on the way back. */
export interface Change {
  rule: RuleInfo;
  detail: string;
  /** In place of the rule's fix. */
  fix?: string;
}

export interface PlacedChange extends Change {
  /** The row of the request that shows it, in the model's trace. */
  row: number;
}
