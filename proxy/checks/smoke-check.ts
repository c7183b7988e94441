import type { Handshake } from '@/lib/bridge/state';
import type { PlacedCheck } from '@/lib/checks/check';
import { isFailing, type Era, type Report, type Step } from '@/lib/checks/report';
import { arrayAt } from '@/lib/json/value';
import { reported, type ReportedProblem } from '@/lib/problems/report';
import { LIST_KINDS, LISTS } from '@/lib/protocol/lists';
import { isModern, pingMethod } from '@/lib/protocol/versions';
import { describeTarget } from '@/lib/target/target';
import { formatCount } from '@/lib/text/units';
import type { Driver } from '@/proxy/driver/driver';
import { Failure } from '@/proxy/driver/failure';
import { attempt, runCheck, type Attempt } from './run-check';

/** A server that lacks an era may never answer. It gets this long, beyond twice its first start. */
const OTHER_ERA_GRACE_MS = 2000;

type About = Pick<Step, 'kind' | 'name' | 'era' | 'line' | 'detail'>;

interface Plan {
  checks: PlacedCheck[];
  checksFile: string | undefined;
  strict: boolean;
}

/** Connects, lists, pings and runs the checks. Then does all but the checks in the other era, if it is served. */
export class SmokeCheck {
  /** Of the steps that got no answer to judge. */
  readonly failures: Failure[] = [];
  private readonly steps: Step[] = [];
  private readonly eras: Report['eras'] = {};
  private readonly problems = new Map<string, ReportedProblem>();

  constructor(
    private readonly driver: Driver,
    private readonly plan: Plan,
  ) {}

  async run(): Promise<Report> {
    const { driver, plan } = this;
    const { spec } = driver.connection.state;
    const opening = await attempt(driver, () => driver.connected().then(() => []));
    const handshake = opening.failure ? undefined : driver.connection.standing.handshake;
    await this.survey(opening, handshake);
    for (const { check, line } of plan.checks)
      await this.step({ kind: 'check', name: check.name, line, era: eraOf(handshake) }, () =>
        runCheck(driver, check),
      );
    this.noteProblems();
    if (handshake && this.isConnected() && (spec.protocol ?? 'auto') === 'auto')
      await this.tryEra(
        eraOf(handshake) === 'modern' ? 'legacy' : 'modern',
        2 * opening.verdict.ms + OTHER_ERA_GRACE_MS,
      );

    const { steps, eras } = this;
    const problems = [...this.problems.values()];
    return {
      passed:
        steps.every(({ status }) => status === 'passed') &&
        !problems.some((one) => isFailing(one, plan)),
      target: describeTarget(spec.target),
      server: handshake && { name: handshake.serverName, version: handshake.serverVersion },
      eras,
      checksFile: plan.checksFile,
      strict: plan.strict,
      steps,
      problems,
    };
  }

  private async tryEra(era: Era, withinMs: number): Promise<void> {
    const { driver } = this;
    const { connection } = driver;
    void connection.restart({ ...connection.state.spec, protocol: era });
    const timer = setTimeout(() => void connection.disconnect(), withinMs);
    const opening = await attempt(driver, () => driver.connected().then(() => []));
    clearTimeout(timer);
    this.eras[era] = null;
    if (opening.failure) return;
    await this.survey(opening, connection.standing.handshake);
    this.noteProblems();
  }

  private async survey(opening: Attempt, handshake: Handshake | undefined): Promise<void> {
    const { driver } = this;
    const era = eraOf(handshake);
    this.note(
      {
        kind: 'connect',
        name: 'connect',
        era,
        detail: handshake && `${handshake.transport}, ${handshake.protocolVersion}`,
      },
      opening,
    );
    if (!handshake || !era) return;
    this.eras[era] = handshake.protocolVersion;

    for (const kind of LIST_KINDS) {
      if (!this.isConnected() || !(await driver.declares(kind))) continue;
      const { method, key, noun } = LISTS[kind];
      let detail: string | undefined;
      const listing = await attempt(driver, async () => {
        detail = formatCount(arrayAt(await driver.list(kind), key)?.length ?? 0, noun);
        return [];
      });
      this.note({ kind: 'list', name: method, era, detail }, listing);
    }
    const method = pingMethod(handshake.protocolVersion);
    const detail = method === 'ping' ? undefined : `by ${method}`;
    await this.step({ kind: 'ping', name: 'ping', era, detail }, () =>
      runCheck(driver, { name: 'ping', method }),
    );
  }

  private async step(about: About, work: () => Promise<Attempt>): Promise<void> {
    const skipped: Attempt = { verdict: { status: 'skipped', ms: 0, mismatches: [], stderr: [] } };
    // A server that has died between two steps fails the first of them that misses it.
    const isKnownLost = !this.isConnected() && this.failures.length > 0;
    this.note(about, isKnownLost ? skipped : await work());
  }

  private note(about: About, { verdict, failure }: Attempt): void {
    this.steps.push({ ...about, ...verdict });
    if (failure) this.failures.push(failure);
  }

  private noteProblems(): void {
    for (const problem of this.driver.problems().map(reported)) {
      const key = JSON.stringify({ ...problem, count: undefined });
      if (!this.problems.has(key)) this.problems.set(key, problem);
    }
  }

  private isConnected(): boolean {
    return this.driver.connection.standing.status === 'Connected';
  }
}

function eraOf(handshake: Handshake | undefined): Era | undefined {
  return handshake && (isModern(handshake.protocolVersion) ? 'modern' : 'legacy');
}
