import { once } from 'node:events';
import type { Check, PlacedCheck } from '@/lib/checks/check';
import { SKIPPED } from '@/lib/checks/report';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { Problem } from '@/lib/problems/problem';
import { toReportedProblem } from '@/lib/problems/report';
import type { Connection } from '@/proxy/connection/connection';
import { declineAll, Driver } from '@/proxy/driver/driver';
import { CheckSequence } from './check-sequence';
import { EXIT_GRACE_MS } from './final-problems';
import { ResultBoard } from './result-board';
import type { Attempt } from './run-check';
import { summaryOfErrors, summaryOfReport, summaryOfStop } from './run-summary';
import { SmokeCheck } from './smoke-check';

const CANCELLED = msg`Cancelled.`;
const INTERRUPTED = msg`The server was restarted or disconnected meanwhile.`;

export interface Job<Entry> {
  checks: (Entry & { id: string })[];
  /** The revision of the checks file. */
  revision: string;
}

/** Runs checks for the pages on one connection, and keeps the results. */
export class PageRunner {
  readonly board: ResultBoard;
  private active: { stop: AbortController; ended: Promise<void> } | undefined;
  /** The connection's attempt that the results are about. Any other is a restart or a disconnect. */
  private ownAttempt: () => number;
  /** Whether the results already account for a failure of the connection. */
  private expectsFailure = false;
  private hadFailed = false;

  /** `openSecond` makes another connection to the same server, which is not started yet. */
  constructor(
    private readonly connection: Connection,
    private readonly openSecond: () => Connection,
  ) {
    this.board = new ResultBoard(() => connection.emit('reread'));
    this.ownAttempt = constant(connection.attempts);
    connection.on('change', () => {
      this.followConnection();
    });
    connection.cleanUps.add(() => this.cancel());
  }

  /** Does what `mcp-inspect check` does, from a new start to the server's exit, and reconnects. */
  runAll({ checks, revision }: Job<PlacedCheck>, checksFile: string): Promise<void> {
    const { connection, board } = this;
    return this.run(revision, async (driverOf, unlessStopped) => {
      const { saves } = connection.onSave;
      const idAt = (index: number): string => checks[index]?.id ?? '';
      let second: Connection | undefined;
      const smoke = new SmokeCheck(
        driverOf(connection),
        { checks, checksFile, strict: false },
        {
          onCheck: (index) => {
            board.setRunning({ check: idAt(index) });
          },
          onVerdict: (index, verdict) => {
            board.setVerdict(idAt(index), verdict);
          },
          secondDriver: () => {
            second = this.openSecond();
            second.onSave.shareActivityWith(connection.onSave);
            return driverOf(second);
          },
        },
      );
      board.clear();
      const started = connection.attempts + 1;
      const ownAttempt = (): number => started + Number(smoke.hasEndedFirstRun);
      this.ownAttempt = ownAttempt;
      this.expectsFailure = true;
      const releaseWrites = connection.onSave.holdWritesOfStarts();
      void connection.restart(undefined, { exitGraceMs: EXIT_GRACE_MS });
      let hasConnected = true;
      try {
        const report = await unlessStopped(smoke.run());
        hasConnected = report.steps[0]?.status === 'passed';
        board.setSummaryOfAll(summaryOfReport(report, revision, connection.state.spec));
      } finally {
        await second?.close();
        this.expectsFailure = !hasConnected;
        if (connection.onSave.saves !== saves) board.markOutdated();
        if (smoke.hasEndedFirstRun && connection.attempts === ownAttempt()) {
          this.ownAttempt = constant(connection.attempts + 1);
          void connection.restart().then(releaseWrites);
        } else {
          void releaseWrites();
        }
      }
    });
  }

  /** Runs a few checks on the server as it is now, with no restart. */
  runSome({ checks, revision }: Job<{ check: Check }>): Promise<void> {
    const { connection, board } = this;
    if (connection.questions.state.length > 0)
      throw new InputError(
        msg`The server is waiting for an answer to its question. Answer it first.`,
      );
    return this.run(revision, async (driverOf, unlessStopped) => {
      const driver = driverOf(connection);
      const sequence = new CheckSequence(driver);
      const earlier = new Map(driver.problems().map((one) => [keyOf(one), one.count]));
      let isLost = false;
      this.expectsFailure = false;
      for (const { id, check } of checks) {
        board.setRunning({ check: id });
        const { verdict, failure }: Attempt = isLost
          ? { verdict: SKIPPED }
          : await unlessStopped(sequence.run(check));
        board.setVerdict(id, verdict);
        isLost ||= failure !== undefined && connection.summary.status !== 'Connected';
      }
      // What the user's own calls brought up earlier is no finding of this run.
      const errors = driver
        .problems()
        .filter(({ rule }) => rule.severity === 'error')
        .filter((one) => one.list !== undefined || one.count > (earlier.get(keyOf(one)) ?? 0));
      if (errors.length > 0)
        board.setSummary(summaryOfErrors(errors.map(toReportedProblem), revision));
      else if (board.state.summary?.status === 'stopped') board.setSummary(undefined);
    });
  }

  /** Resolves once nothing of the run is left. */
  async cancel(): Promise<void> {
    this.active?.stop.abort(CANCELLED);
    await this.active?.ended.catch(() => undefined);
  }

  private run(revision: string, work: Work): Promise<void> {
    if (this.active) throw new InputError(msg`Checks are running. Wait for them, or press Cancel.`);
    if (this.connection.state.spec.handshake === false)
      throw new InputError(
        msg`Checks need a handshake. Reopen the connection with one, in the Console.`,
      );
    const stop = new AbortController();
    const { signal } = stop;
    const driverOf = (connection: Connection): Driver =>
      new Driver(connection, declineAll).until(signal);
    const stopped = once(signal, 'abort').then(() => Promise.reject(new Error(CANCELLED)));
    stopped.catch(() => undefined);
    this.board.setRunning({});
    const ended = work(driverOf, (step) => Promise.race([step, stopped]))
      .catch((error: unknown) => {
        if (!signal.aborted) throw error;
        const { check } = this.board.state.running ?? {};
        const reason = String(signal.reason);
        if (check !== undefined) this.board.setVerdict(check, { ...SKIPPED, detail: reason });
        this.board.setSummary(summaryOfStop(reason, revision));
      })
      .finally(() => {
        stop.abort();
        this.active = undefined;
        this.board.setRunning(undefined);
      });
    this.active = { stop, ended };
    return ended;
  }

  private followConnection(): void {
    const { attempts, summary } = this.connection;
    const hasJustFailed = summary.status === 'Failed' && !this.hadFailed;
    this.hadFailed = summary.status === 'Failed';
    if (attempts !== this.ownAttempt()) {
      this.ownAttempt = constant(attempts);
      this.expectsFailure = false;
      this.active?.stop.abort(INTERRUPTED);
      this.board.markOutdated();
    } else if (hasJustFailed && !this.expectsFailure) {
      this.board.markOutdated();
    }
  }
}

/** Its drivers stop with the run, and `unlessStopped` rejects as soon as the run is stopped. */
type Work = (
  driverOf: (connection: Connection) => Driver,
  unlessStopped: <T>(step: Promise<T>) => Promise<T>,
) => Promise<void>;

function constant(value: number): () => number {
  return () => value;
}

function keyOf(problem: Problem): string {
  return JSON.stringify({ ...toReportedProblem(problem), count: undefined });
}
