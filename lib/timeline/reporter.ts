import type { Finding, ProblemLog } from '@/lib/problems/problem-log';
import { HOST_CHANGE_RULES } from '@/lib/rules/host-changes';
import type { PlacedChange } from './changes/change';

/** Keeps a trace's problems equal to the latest changes, which can shrink as the traces grow. */
export class ChangeReporter {
  /** The details that were last reported for each row, joined. */
  private reported = new Map<number, string>();

  constructor(private readonly log: ProblemLog) {}

  report(changes: PlacedChange[]): void {
    const byRow = new Map<number, Map<string, PlacedChange>>();
    for (const change of changes) {
      const ofRow = byRow.get(change.row) ?? new Map<string, PlacedChange>();
      byRow.set(change.row, ofRow.set(change.detail, change));
    }
    const keys = new Map(Array.from(byRow, ([row, ofRow]) => [row, [...ofRow.keys()].join('\n')]));
    for (const [row, key] of this.reported)
      if (keys.get(row) !== key) this.log.retract(row, HOST_CHANGE_RULES);
    for (const [row, ofRow] of byRow) {
      if (this.reported.get(row) === keys.get(row)) continue;
      this.log.add(row, Array.from(ofRow.values(), findingOf));
    }
    this.reported = keys;
  }
}

function findingOf({ rule, detail, fix = rule.fix }: PlacedChange): Finding {
  return { rule, detail, fix, from: 'client', item: undefined, list: undefined, path: undefined };
}
