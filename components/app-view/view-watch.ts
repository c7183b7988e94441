import { MS_BETWEEN_PINGS, type ProbeSignal } from '@/lib/apps/sandbox';
import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import type { Json } from '@/lib/json/value';
import { formatDuration } from '@/lib/text/units';
import type { ViewReport } from '@/lib/trace/events';

/** What a view must send for a host to show it, in order. */
const STEPS = ['ui/initialize', 'ui/notifications/initialized', 'ui/notifications/size-changed'];

const MS_AFTER_LOAD = 5000;
/** A view that waits for a script, or whose own code never ends, does not finish loading. */
const MS_AFTER_OPENING = 15_000;
/** The browser may tell of a load before it delivers the first message of that document. */
const MS_FOR_FIRST_MESSAGE = 2000;
/** Counted in pings, so that a page that was itself held up does not blame the view. */
const MAX_MISSED_PINGS = 5;

interface Hooks {
  onReport: (report: ViewReport) => void;
  onRecovery: () => void;
  onFailure: (diagnosis: Diagnosis) => void;
  /** Whether the browser has asked the sandbox for the view. */
  isFetched: () => Promise<boolean>;
}

/** Notices a view that does not load, does not finish its handshake, hangs, or leaves its own document. */
export class ViewWatch {
  private readonly seen = new Set<Json | undefined>();
  private readonly timers = new Set<ReturnType<typeof setTimeout>>();
  private readonly signals: Record<ProbeSignal, number> = { started: 0, loaded: 0, alive: 0 };
  private probe: MessagePort | undefined;
  private loads = 0;
  private missedPings = 0;
  private isStuck = false;
  private hasJudged = false;
  private isStopped = false;

  constructor(
    private readonly address: URL,
    private readonly hooks: Hooks,
  ) {
    this.timers.add(setInterval(() => void this.ping(), MS_BETWEEN_PINGS));
    this.after(MS_AFTER_OPENING, () => {
      if (this.probe) this.judge('opening');
      else if (!this.isStuck) void this.failUnlessFetched();
    });
  }

  get isResponsive(): boolean {
    return this.missedPings <= 2;
  }

  noteSignal(signal: ProbeSignal, port: MessagePort | undefined): void {
    this.signals[signal]++;
    this.probe = port ?? this.probe;
    this.noteLife();
  }

  noteMethod(method: Json | undefined): void {
    if (STEPS.some((step) => step === method)) this.seen.add(method);
    this.noteLife();
  }

  noteLoad(): void {
    const [loads, { alive }] = [++this.loads, this.signals];
    this.probe?.postMessage(null);
    this.after(MS_FOR_FIRST_MESSAGE, () => {
      // A view that rewrites its document loads again unannounced, but its probe still answers.
      if (this.signals.loaded >= loads || this.signals.alive > alive) return;
      if (this.probe) this.hooks.onFailure(LEFT);
      else void this.failUnlessFetched();
    });
    this.after(MS_AFTER_LOAD, () => {
      this.judge('loading');
    });
  }

  stop(): void {
    this.isStopped = true;
    for (const timer of this.timers) clearTimeout(timer);
  }

  private noteLife(): void {
    if (this.isStuck) this.hooks.onRecovery();
    [this.missedPings, this.isStuck] = [0, false];
  }

  private async ping(): Promise<void> {
    this.probe?.postMessage(null);
    if (++this.missedPings <= MAX_MISSED_PINGS || this.isStuck) return;
    // The browser sends no message of a view whose first script never ends, not even the probe's.
    const isRunning = this.probe !== undefined || (await this.hooks.isFetched());
    if (isRunning) this.reportStuck();
  }

  private reportStuck(): void {
    if (this.isStopped || this.isStuck || this.missedPings <= MAX_MISSED_PINGS) return;
    this.isStuck = true;
    this.hooks.onReport(STUCK);
  }

  private async failUnlessFetched(): Promise<void> {
    if (!(await this.hooks.isFetched()) && !this.isStopped)
      this.hooks.onFailure(unreachable(this.address));
  }

  private judge(since: 'opening' | 'loading'): void {
    const method = STEPS.find((step) => !this.seen.has(step));
    // A view that hangs may have all the code that it needs.
    if (method === undefined || this.hasJudged || !this.isResponsive) return;
    this.hasJudged = true;
    const raw =
      since === 'opening'
        ? msg`The view sent no ${method} within ${formatDuration(MS_AFTER_OPENING)} of being opened.`
        : msg`The view sent no ${method} within ${formatDuration(MS_AFTER_LOAD)} of loading.`;
    this.hooks.onReport({ type: 'missing', method, raw });
  }

  private after(ms: number, act: () => void): void {
    if (!this.isStopped) this.timers.add(setTimeout(act, ms));
  }
}

const STUCK: ViewReport = {
  type: 'stuck',
  raw: msg`The view has not responded for ${formatDuration(MAX_MISSED_PINGS * MS_BETWEEN_PINGS)}. Its code is in a long or endless loop, or paused in a debugger.`,
};

const LEFT: Diagnosis = {
  cause: msg`The view went to another address, which a view may not do.`,
  evidence: [],
  fix: msg`Look for a link, an assignment to location, or a form that is submitted without preventDefault. To open a page, send ui/open-link, as app.openLink does.`,
};

function unreachable({ origin, port }: URL): Diagnosis {
  return {
    cause: msg`The browser did not load the view from ${origin}.`,
    evidence: [],
    fix: msg`If the inspector has been restarted, reload this page. Through an SSH tunnel or from a container, forward port ${port} too, under the same number. --sandbox-port chooses another.`,
  };
}
