import type { Diagnosis } from '@/lib/diagnosis';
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

interface Hooks {
  onMissing: (report: ViewReport) => void;
  onFailure: (diagnosis: Diagnosis) => void;
}

/** Notices a view that does not load, does not finish its handshake, or leaves its own document. */
export class StartWatch {
  private readonly seen = new Set<Json | undefined>();
  private readonly timers = new Set<ReturnType<typeof setTimeout>>();
  private starts = 0;
  private loads = 0;
  private hasJudged = false;

  constructor(
    private readonly address: URL,
    private readonly hooks: Hooks,
  ) {
    this.after(MS_AFTER_OPENING, () => {
      if (this.starts === 0) hooks.onFailure(unreachable(address));
      else this.judge(`${formatDuration(MS_AFTER_OPENING)} of being opened`);
    });
  }

  noteStart(): void {
    this.starts++;
  }

  noteMethod(method: Json | undefined): void {
    if (STEPS.some((step) => step === method)) this.seen.add(method);
  }

  noteLoad(): void {
    const loads = ++this.loads;
    this.after(MS_FOR_FIRST_MESSAGE, () => {
      if (this.starts < loads)
        this.hooks.onFailure(this.starts > 0 ? LEFT : unreachable(this.address));
    });
    this.after(MS_AFTER_LOAD, () => {
      this.judge(`${formatDuration(MS_AFTER_LOAD)} of loading`);
    });
  }

  stop(): void {
    for (const timer of this.timers) clearTimeout(timer);
  }

  private judge(within: string): void {
    const method = STEPS.find((step) => !this.seen.has(step));
    if (method !== undefined && !this.hasJudged)
      this.hooks.onMissing({
        type: 'missing',
        method,
        raw: `The view sent no ${method} within ${within}.`,
      });
    this.hasJudged = true;
  }

  private after(ms: number, act: () => void): void {
    this.timers.add(setTimeout(act, ms));
  }
}

const LEFT: Diagnosis = {
  cause: 'The view went to another address, which a view may not do.',
  evidence: [],
  fix: 'Look for a link, or an assignment to location. To open a page, send ui/open-link, as app.openLink does.',
};

function unreachable({ origin, port }: URL): Diagnosis {
  return {
    cause: `The browser did not load the view from ${origin}.`,
    evidence: [],
    fix: `If the inspector has been restarted, reload this page. Through an SSH tunnel or from a container, forward port ${port} too, under the same number. --sandbox-port chooses another.`,
  };
}
