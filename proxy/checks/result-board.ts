import type { CheckResults, Dated, RunSummary } from '@/lib/bridge/check-results';
import type { Verdict } from '@/lib/checks/report';

/** The latest results of the checks on one connection, which every page shows. */
export class ResultBoard {
  private readonly verdicts = new Map<string, Dated<Verdict>>();
  private summary: CheckResults['summary'];
  private serverFailures: CheckResults['serverFailures'];
  private running: CheckResults['running'];

  constructor(private readonly onChange: () => void) {}

  get state(): CheckResults {
    const { summary, serverFailures, running } = this;
    return { verdicts: [...this.verdicts], summary, serverFailures, running };
  }

  clear(): void {
    this.verdicts.clear();
    this.serverFailures = undefined;
    this.setSummary(undefined);
  }

  setRunning(running: CheckResults['running']): void {
    this.running = running;
    this.onChange();
  }

  setVerdict(check: string, verdict: Verdict): void {
    const earlier = this.verdicts.get(check);
    // The summary counted the earlier verdict.
    if (earlier && earlier.status !== verdict.status) this.summary = undefined;
    this.verdicts.set(check, verdict);
    this.setRunning(this.running && {});
  }

  setSummary(summary: RunSummary | undefined): void {
    this.summary = summary;
    this.onChange();
  }

  /** Its failures that are not of a check outlast the summary, until `clear`. */
  setSummaryOfAll(summary: RunSummary): void {
    const { failedSteps, errors } = summary;
    if (failedSteps.length + errors.length > 0) this.serverFailures = { failedSteps, errors };
    this.setSummary(summary);
  }

  markOutdated(): void {
    for (const [check, verdict] of this.verdicts)
      this.verdicts.set(check, { ...verdict, isOutdated: true });
    this.summary &&= { ...this.summary, isOutdated: true };
    this.onChange();
  }
}
