import { setTimeout as delay } from 'node:timers/promises';
import type { Diagnosis } from '@/lib/diagnosis';
import { english, msg } from '@/lib/i18n/text';
import { describeTarget } from '@/lib/target/target';
import { Pipeline, type EventSink, type Step } from '@/proxy/pipeline/pipeline';
import type { RestartOnSave } from '@/proxy/watch/restart-on-save';
import { failureText } from './failure-text';
import type { HostSide } from './host-side';
import { isHandshake } from './in-flight';
import { Latch } from './latch';
import type { Waits } from './limits';
import { Link } from './link';
import { Restoration } from './restore';
import { Router } from './router';
import type { RunSetting } from './server-run';
import { standInFor } from './stand-in';

const CUT_SHORT = english`mcp-inspect: The server was restarted after a save, before it answered. The request may have partly run, and was not sent again.`;

const STARTS_AGAIN = msg`The host is still connected, and the next save or call starts the server.`;

interface ReloadSetting extends RunSetting {
  log: EventSink;
  steps: readonly Step[];
  waits: Waits;
  watch: Pick<RestartOnSave, 'during' | 'dropStaleBytecode'>;
}

/** Runs one process of the server after another, for a host that stays connected. */
export class Reloader {
  readonly router: Router;
  link: Link;
  private readonly saved = new Set<string>();
  /** Opens when the latest process is to be replaced. */
  private replaced = new Latch();
  /** Opens when the tap is to end, with the milliseconds that the process is given to exit. */
  private readonly closed = new Latch<number>();

  constructor(
    private readonly setting: ReloadSetting,
    private readonly host: HostSide,
  ) {
    this.router = new Router(host, setting.waits, {
      link: () => this.link,
      onDemand: () => {
        this.replace([]);
      },
      slowStartText: () => this.slowStartText(),
    });
    this.link = this.start();
  }

  /** Resolves after `close`, once no process is left. */
  async serve(): Promise<void> {
    for (;;) {
      await this.serveWith(this.link);
      await Promise.race([this.replaced.opened, this.closed.opened]);
      if (this.closed.isOpen) return;
      this.link = this.start();
    }
  }

  /** Asks for a new process. `saved` names the saved files, and is empty if a request needs the process. */
  replace(saved: string[]): void {
    for (const name of saved) this.saved.add(name);
    this.router.enter({ name: 'holding' });
    this.replaced.open();
  }

  close(graceMs: number): void {
    if (this.closed.isOpen && graceMs === 0) void this.link.run.stop(0);
    this.link.pipeline.stopHolding('client');
    this.closed.open(graceMs);
  }

  private start(): Link {
    const { target, spec, log, steps, watch } = this.setting;
    const saved = this.saved.size > 0 ? [...this.saved] : undefined;
    this.saved.clear();
    this.replaced = new Latch();
    watch.dropStaleBytecode();
    const pipeline = new Pipeline(log, steps);
    const cwd = spec.cwd ?? process.cwd();
    pipeline.lifecycle({ phase: 'start', target: describeTarget(target), cwd, tap: true, saved });
    const link = new Link(this.setting, pipeline, this.host);
    link.inFlight.onBusy = (idle) => void watch.during('call', idle);
    if (saved)
      this.host.note(pipeline, msg`Restarting the server, as ${saved.join(', ')} changed.`);
    return link;
  }

  /** Resolves once the process has ended, and each request that it was given has an answer. */
  private async serveWith(link: Link): Promise<void> {
    const { waits, watch } = this.setting;
    const { run } = link;
    const over = Promise.race([run.ended.opened, this.replaced.opened, this.closed.opened]);
    const isOver = (): boolean => run.ended.isOpen || this.replaced.isOpen || this.closed.isOpen;
    const restoration = new Restoration(link, this.host, waits.restore);
    const restored = restoration.run();
    const started = Promise.all([restored, run.spoke.opened]);
    void watch.during('start', Promise.race([started, over, after(waits.call)]));

    const refusal = await Promise.race([restored, over.then(() => undefined)]);
    const isServing = !refusal && !isOver();
    if (isServing) {
      this.router.enter({ name: 'serving', capabilities: restoration.capabilities });
      await over;
    }
    this.router.enter({ name: 'holding' });
    if (!this.closed.isOpen)
      for (const frame of link.recallUndelivered())
        this.router.held.add({ frame, since: performance.now() });
    const drained = [link.inFlight.idle(), after(waits.drain)];
    await Promise.race([...drained, run.ended.opened, this.closed.opened]);

    const hadStarted = isServing && run.spoke.isOpen;
    if (run.ended.isOpen || refusal) await this.fail(link, hadStarted, refusal);
    else await this.stop(link, hadStarted);
  }

  private async stop(link: Link, hadStarted: boolean): Promise<void> {
    const { closed } = this;
    link.beginStop();
    // A process that is starting or busy does not notice the end of its input.
    const restartGraceMs = hadStarted && link.inFlight.isIdle ? undefined : 0;
    const end = await link.run.stop(closed.isOpen ? await closed.opened : restartGraceMs);
    if (!closed.isOpen) this.settle(link, CUT_SHORT, { repeatsHandshake: true });
    this.endRun(link, { exitCode: end.exitCode, signal: end.signal, forReload: !closed.isOpen });
  }

  private async fail(link: Link, hadStarted: boolean, refusal?: Diagnosis): Promise<void> {
    link.beginStop();
    const { exitCode, signal } = await link.run.stop();
    const diagnosis = refusal ?? (await link.run.diagnose(hadStarted));
    const reason = `${failureText(diagnosis, this.setting.spec)}\n${STARTS_AGAIN}`;
    const { host, router, replaced } = this;
    host.note(link.pipeline, `${diagnosis.cause} ${STARTS_AGAIN}`);
    // Some older servers exit at this probe, and work once the host falls back to `initialize`.
    const wasProbed = !host.session.isOpen && link.inFlight.hasMethod('server/discover');
    this.settle(link, reason, { repeatsHandshake: replaced.isOpen });
    // A request that the crashed process never got is sent to a new process.
    if (wasProbed || (hadStarted && router.held.hasRequests)) this.replace([]);
    if (!replaced.isOpen) router.enter({ name: 'down', reason });
    this.endRun(link, { exitCode, signal, diagnosis });
  }

  /** Answers the host's requests to an ended process, and cancels that process's requests to the host. */
  private settle(link: Link, reason: string, options: { repeatsHandshake: boolean }): void {
    const { host } = this;
    for (const request of link.inFlight.takeAll()) {
      const { message, seq, held } = request;
      if (options.repeatsHandshake && isHandshake(request)) this.router.held.add(held);
      else host.answer(link.pipeline, message, seq, standInFor(message, host.session, reason));
    }
    for (const message of host.serverRequests.orphanAll()) host.send(link.pipeline, message);
  }

  private endRun(
    { pipeline }: Link,
    end: { exitCode?: number; signal?: string; diagnosis?: Diagnosis; forReload?: boolean },
  ): void {
    if (this.closed.isOpen)
      for (const held of this.router.held.takeAll()) this.router.withhold(held);
    pipeline.lifecycle({ phase: 'end', ...end, forReload: end.forReload || undefined });
  }

  private slowStartText(): string {
    const diagnosis = {
      cause: english`The server is still restarting, so the request was not sent.`,
      evidence: this.link.run.output.lines,
      fix: english`Try again. If the new code hangs at its start, fix it and save.`,
    };
    return failureText(diagnosis, this.setting.spec);
  }
}

function after(ms: number): Promise<void> {
  return delay(ms, undefined, { ref: false });
}
