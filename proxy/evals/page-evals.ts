import type { Input } from '@/lib/bridge/contract';
import type { EvalsListing } from '@/lib/bridge/eval-contract';
import { InputError } from '@/lib/errors';
import { readEval } from '@/lib/evals/read';
import { msg } from '@/lib/i18n/text';
import { distinctKeys } from '@/lib/protocol/items';
import { idOfItem } from '@/proxy/checks/list-file';
import type { Workspace } from '@/proxy/connection/workspace';
import { EvalsFile } from './evals-file';
import { listingOf } from './page-listing';
import { EvalRunner, type EvalJob } from './page-runner';
import type { PageResults } from './page-results';

/** What the Evals panel works on: the project's file, and a runner for each connection. */
export class PageEvals {
  private readonly file: EvalsFile;
  private readonly runners = new WeakMap<object, EvalRunner>();

  constructor(
    private readonly workspace: Workspace,
    path: string | undefined,
  ) {
    this.file = new EvalsFile(path);
  }

  listing(known: string | undefined): EvalsListing | null {
    return listingOf(this.file, known);
  }

  edit(change: Input<'editEval'>): void {
    const [was, item] = [change.was, change.text].map((text) =>
      text === undefined ? undefined : readEval(text),
    );
    this.file.edit({ was, item });
  }

  async run({ connection, only, models, runs, isTuned }: Input<'runEvals'>): Promise<void> {
    const known = await this.workspace.models();
    const cases = this.casesToRun(only);
    const clients = models.map((choice) => known.clientFor(choice));
    await this.runnerOf(connection).run({ cases, models: clients, runs, isTuned });
  }

  runnerOf(id: string): EvalRunner {
    const connection = this.workspace.get(id);
    const runner = this.runners.get(connection) ?? new EvalRunner(connection);
    this.runners.set(connection, runner);
    return runner;
  }

  /** Undefined for a trace, and for a connection on which nothing was run or tuned. */
  boardOf(id: string): PageResults | undefined {
    return this.runners.get(this.workspace.view(id))?.board;
  }

  private casesToRun(only: Input<'runEvals'>['only']): EvalJob['cases'] {
    if (only?.draft !== undefined) {
      const item = readEval(only.draft);
      return [{ item, line: 1, key: only.key, caseId: idOfItem(item), draft: only.draft }];
    }
    const { path } = this.file;
    const keyFor = distinctKeys();
    const cases = this.file
      .identified()
      .items.map(({ id, ...placed }) => ({ ...placed, key: keyFor(placed.item.name), caseId: id }))
      .filter(({ caseId }) => !only || caseId === only.id);
    if (cases.length > 0) return cases;
    throw new InputError(
      only
        ? msg`That case has changed in ${path} meanwhile. Run it again.`
        : msg`${path} has no cases. Save one first.`,
    );
  }
}
