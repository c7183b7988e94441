import type { PlacedCheck } from '@/lib/checks/check';
import {
  isFailing,
  SKIPPED,
  type Era,
  type Report,
  type Step,
  type Verdict,
} from '@/lib/checks/report';
import { msg } from '@/lib/i18n/text';
import { arrayAt, type Json } from '@/lib/json/value';
import type { Problem } from '@/lib/problems/problem';
import { toReportedProblem, type ReportedProblem } from '@/lib/problems/report';
import { templateUriOf, viewUriOf } from '@/lib/protocol/apps';
import { LIST_KINDS, LISTS } from '@/lib/protocol/lists';
import { isModern, pingMethod } from '@/lib/protocol/versions';
import { WIRE_RULES } from '@/lib/rules/wire';
import { ITEM_COUNTS } from '@/lib/session/labels';
import type { Handshake } from '@/lib/session/state';
import { SEVERITIES } from '@/lib/severity';
import { describeTarget } from '@/lib/target/target';
import { quoted } from '@/lib/text/plain';
import type { Driver } from '@/proxy/driver/driver';
import type { Failure } from '@/proxy/driver/failure';
import { CheckSequence } from './check-sequence';
import { finalProblems } from './final-problems';
import { openInEra } from './other-era';
import { attempt, attemptToConnect, runCheck, type Attempt } from './run-check';

/** A server may never answer in an era it lacks. The timeout is twice its first start, plus this. */
const OTHER_ERA_GRACE_MS = 2000;

type StepInfo = Pick<Step, 'kind' | 'name' | 'era' | 'line' | 'detail'>;

interface Plan {
  checks: PlacedCheck[];
  checksFile: string | undefined;
  strict: boolean;
}

interface Hooks {
  onCheck?: (index: number) => void;
  onVerdict?: (index: number, verdict: Verdict) => void;
  /** The driver for whatever follows the first run. By default, the first driver is used again. */
  secondDriver?: () => Driver;
}

/** Connects, lists, pings and runs the checks. Repeats all but the checks in the other era. */
export class SmokeCheck {
  /** The failures of the steps that got no answer. */
  readonly failures: Failure[] = [];
  /** Whether the first run, which has the checks, has been told to end. */
  hasEndedFirstRun = false;
  private hasSecondDriver = false;
  private readonly steps: Step[] = [];
  private readonly eras: Report['eras'] = {};
  private readonly whyNotServed: Report['whyNotServed'] = {};
  private readonly problems = new Map<string, ReportedProblem>();

  constructor(
    private driver: Driver,
    private readonly plan: Plan,
    private readonly hooks: Hooks = {},
  ) {}

  async run(): Promise<Report> {
    const { driver, plan } = this;
    const { spec } = driver.connection.state;
    const opening = await attemptToConnect(driver);
    const handshake = opening.failure ? undefined : driver.connection.summary.handshake;
    const era = eraOf(handshake);
    await this.listAndPing(opening, era);
    await this.runChecks(era);
    const hasSurvived = await this.finish(era);
    const other = era === 'modern' ? 'legacy' : 'modern';
    if (hasSurvived && (spec.protocol ?? 'auto') === 'auto')
      await this.tryEra(other, 2 * opening.verdict.ms + OTHER_ERA_GRACE_MS);

    const { steps, eras, whyNotServed } = this;
    const checks = plan.checks.map(({ check }) => check.name);
    const problems = [...this.problems.values()].sort(
      (a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity),
    );
    return {
      passed:
        steps.every(({ status }) => status === 'passed') &&
        !problems.some((one) => isFailing(one, plan)),
      target: describeTarget(spec.target),
      server: handshake && { name: handshake.serverName, version: handshake.serverVersion },
      eras,
      whyNotServed,
      notRun: eras[other] && checks.length > 0 ? { era: other, checks } : undefined,
      checksFile: plan.checksFile,
      strict: plan.strict,
      steps,
      problems,
    };
  }

  private async runChecks(era: Era | undefined): Promise<void> {
    const sequence = new CheckSequence(this.driver);
    for (const [index, { check, line }] of this.plan.checks.entries()) {
      this.driver.throwIfStopped();
      this.hooks.onCheck?.(index);
      const info = { kind: 'check', name: check.name, line, era } as const;
      const verdict = await this.step(info, () => sequence.run(check));
      this.driver.throwIfStopped();
      this.hooks.onVerdict?.(index, verdict);
    }
  }

  private driverForNewRun(): Driver {
    this.driver.throwIfStopped();
    if (!this.hasSecondDriver) this.driver = this.hooks.secondDriver?.() ?? this.driver;
    this.hasSecondDriver = true;
    return this.driver;
  }

  private async tryEra(era: Era, withinMs: number): Promise<void> {
    const { opening, whyNotServed } = await openInEra(this.driverForNewRun(), era, withinMs);
    this.eras[era] = null;
    if (whyNotServed === undefined) {
      await this.listAndPing(opening, era);
      await this.finish(era);
      return;
    }
    this.whyNotServed[era] = whyNotServed;
    // A refusal need not follow the schema of an era that the server lacks, but must be JSON-RPC.
    const problems = await finalProblems(this.driver);
    this.noteProblems(problems.filter(({ rule }) => WIRE_RULES.some(({ id }) => id === rule.id)));
  }

  /** Ends the run and collects its problems. Resolves to whether the server was still connected. */
  private async finish(era: Era | undefined): Promise<boolean> {
    const { driver } = this;
    if (!this.hasLostServer()) await this.confirmAlive(era);
    const hasSurvived = this.isConnected();
    driver.throwIfStopped();
    this.hasEndedFirstRun = true;
    this.noteProblems(await finalProblems(driver));
    const { target } = driver.connection.state.spec;
    if (hasSurvived && era === 'legacy' && target.kind === 'url') await this.confirmSecondClient();
    return hasSurvived;
  }

  /** Catches a server that shares one transport among all clients, and so serves only the first. */
  private async confirmSecondClient(): Promise<void> {
    const driver = this.driverForNewRun();
    void driver.connection.restart();
    const opening = await attemptToConnect(driver);
    if (opening.failure)
      this.note({ kind: 'connect', name: msg`connect again`, era: 'legacy' }, opening);
    await driver.connection.disconnect();
  }

  /** Catches a server that crashes just after its last answer, which no other step would notice. */
  private async confirmAlive(era: Era | undefined): Promise<void> {
    const { driver } = this;
    const endsWithCheck = this.steps.at(-1)?.kind === 'check';
    const alive = await attempt(driver, async () => {
      await (endsWithCheck ? driver.request('ping') : driver.connected());
      return [];
    });
    if (alive.failure) this.note({ kind: 'end', name: msg`still running at the end`, era }, alive);
  }

  private async listAndPing(opening: Attempt, era: Era | undefined): Promise<void> {
    const { driver } = this;
    const handshake = opening.failure ? undefined : driver.connection.summary.handshake;
    this.note(
      {
        kind: 'connect',
        name: msg`connect`,
        era,
        detail: handshake && `${handshake.transport}, ${handshake.protocolVersion}`,
      },
      opening,
    );
    if (!handshake || !era) return;
    this.eras[era] = handshake.protocolVersion;

    let tools: Json[] = [];
    for (const kind of LIST_KINDS) {
      if (!this.isConnected() || !(await driver.declares(kind))) continue;
      const { method, key } = LISTS[kind];
      let detail: string | undefined;
      const listing = await attempt(driver, async () => {
        const items = arrayAt(await driver.list(kind), key) ?? [];
        if (kind === 'tools') tools = items;
        detail = ITEM_COUNTS[kind](items.length);
        return [];
      });
      this.note({ kind: 'list', name: method, era, detail }, listing);
    }
    await this.verifySkills(era);
    await this.probeUndeclaredTools();
    await this.readViews(tools, era);
    const method = pingMethod(handshake.protocolVersion);
    const detail = method === 'ping' ? undefined : msg`by ${method}`;
    await this.step({ kind: 'ping', name: 'ping', era, detail }, () =>
      runCheck(driver, { name: 'ping', method }),
    );
    // A check may list again, which clears the problems of the earlier listing.
    this.noteProblems(driver.problems());
  }

  private async verifySkills(era: Era): Promise<void> {
    if (!this.isConnected() || !(await this.driver.declares('skills'))) return;
    const { skillsStep } = await import('./skills-step');
    await this.step({ kind: 'skills', name: msg`verify skills`, era }, () =>
      skillsStep(this.driver),
    );
  }

  /** The rules judge each answer, so only a read that gets none is a step of the report. */
  private async readViews(tools: Json[], era: Era): Promise<void> {
    const { driver } = this;
    if (driver.connection.state.spec.without?.includes('apps')) return;
    for (const uri of new Set(tools.map((tool) => viewUriOf(tool) ?? templateUriOf(tool)))) {
      if (!uri?.startsWith('ui://') || !this.isConnected()) continue;
      const read = await attempt(driver, () =>
        driver.request('resources/read', { uri }).then(() => []),
      );
      // A server may list its tools for anyone, and ask for a sign-in only when one is used.
      if (!read.failure || read.failure.kind === 'authorization') continue;
      this.note({ kind: 'list', name: 'resources/read', era, detail: quoted(uri) }, read);
      return;
    }
  }

  /** A server that declares no list probably forgot to. If it lists tools, a rule reports that. */
  private async probeUndeclaredTools(): Promise<void> {
    const { driver } = this;
    for (const kind of LIST_KINDS) if (!this.isConnected() || (await driver.declares(kind))) return;
    await attempt(driver, () => driver.listAnyway('tools').then(() => []));
  }

  private async step(info: StepInfo, work: () => Promise<Attempt>): Promise<Verdict> {
    // If the server dies between steps, the next step fails and the later steps are skipped.
    const isKnownLost = !this.isConnected() && this.hasLostServer();
    const attempted = isKnownLost ? { verdict: SKIPPED } : await work();
    this.note(info, attempted);
    return attempted.verdict;
  }

  private note(info: StepInfo, { verdict, failure }: Attempt): void {
    this.steps.push({ ...info, ...verdict });
    if (failure) this.failures.push(failure);
  }

  private noteProblems(problems: Problem[]): void {
    for (const problem of problems.map(toReportedProblem)) {
      const key = JSON.stringify({ ...problem, count: undefined });
      if (problem.count > (this.problems.get(key)?.count ?? 0)) this.problems.set(key, problem);
    }
  }

  private hasLostServer(): boolean {
    return this.failures.some(({ kind }) => kind === 'unreachable' || kind === 'authorization');
  }

  private isConnected(): boolean {
    return this.driver.connection.summary.status === 'Connected';
  }
}

function eraOf(handshake: Handshake | undefined): Era | undefined {
  return handshake && (isModern(handshake.protocolVersion) ? 'modern' : 'legacy');
}
