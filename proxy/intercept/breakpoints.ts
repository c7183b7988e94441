import { EventEmitter } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { InterceptState, ListedMessage, ListedRule } from '@/lib/bridge/intercept-contract';
import { InputError } from '@/lib/errors';
import { faultInBody } from '@/lib/intercept/bodies';
import type { Decision, HeldMessage, InterceptRule, Side } from '@/lib/intercept/schemas';
import { activate, type ActiveRule, type Controller } from './controller';

interface Held {
  listed: ListedMessage;
  raw: string;
  decide: (decision: Decision) => void;
}

interface Events {
  change: [];
  /** The rules that apply have changed. */
  rules: [];
}

/** An inspector's breakpoints, standing rules and held messages. All of its pages share them. */
export class Breakpoints extends EventEmitter<Events> implements Controller {
  rules: ActiveRule[] = [];
  private readonly listed = new Map<number, ListedRule>();
  private readonly held = new Map<number, Held>();
  private hasPage = true;
  /** Ids start from the clock, so that a page that reconnects to a new inspector never sees an id reused. */
  private lastId = Date.now();

  get state(): Pick<InterceptState, 'rules' | 'held'> {
    return {
      rules: this.newestFirst,
      held: Array.from(this.held.values(), ({ listed }) => listed),
    };
  }

  /** Throws an `InputError` if the rule's filter or answer cannot be used. A rule is never listed twice. */
  save(rule: InterceptRule, id = ++this.lastId): void {
    activate(rule);
    if (rule.action.type === 'answer') checkBody(rule.action.body, 'response');
    const same = [...this.listed.values()].find(({ filter, side, action }) =>
      isDeepStrictEqual({ filter, side, action }, rule),
    );
    if (same && same.id !== id) this.listed.delete(same.id);
    this.listed.set(id, { ...rule, id, isOn: true });
    this.applyRules();
  }

  switch(id: number, isOn: boolean): void {
    const rule = this.listed.get(id);
    if (rule) rule.isOn = isOn;
    this.applyRules();
  }

  remove(id: number): void {
    this.listed.delete(id);
    this.applyRules();
  }

  stop(): void {
    for (const rule of this.listed.values()) rule.isOn = false;
    this.applyRules();
    this.settleAll('passed');
  }

  /** Without a page nobody could see why a call fails or waits, so no rule applies. */
  setHasPage(hasPage: boolean): void {
    this.hasPage = hasPage;
    this.applyRules();
    if (!hasPage) this.settleAll('released');
  }

  hold({ raw, ...rest }: HeldMessage, decide: Held['decide'], tap?: string): () => void {
    const id = ++this.lastId;
    const listed = { ...rest, id, tap, since: Date.now(), bytes: Buffer.byteLength(raw) };
    this.held.set(id, { listed, raw, decide });
    this.emit('change');
    // A tap may have held the message just before it learned that the page is gone.
    if (!this.hasPage) setImmediate(() => this.settle(id, { action: 'released' }));
    return () => {
      if (this.held.delete(id)) this.emit('change');
    };
  }

  textOf(id: number): string | undefined {
    return this.held.get(id)?.raw;
  }

  /** Returns false if the message is no longer held, as after a second click or in a second tab. */
  settle(id: number, decision: Decision): boolean {
    const held = this.held.get(id);
    if (!held) return false;
    if ('body' in decision)
      checkBody(decision.body, decision.action === 'edited' ? held.listed.side : 'response');
    this.held.delete(id);
    held.decide(decision);
    this.emit('change');
    return true;
  }

  /** The order in which they are tried, so that a rule that was just added always takes effect. */
  private get newestFirst(): ListedRule[] {
    return [...this.listed.values()].reverse();
  }

  private settleAll(action: 'passed' | 'released'): void {
    for (const id of this.held.keys()) this.settle(id, { action });
  }

  private applyRules(): void {
    this.rules = this.newestFirst.filter(({ isOn }) => isOn && this.hasPage).map(activate);
    this.emit('rules');
    this.emit('change');
  }
}

function checkBody(body: string, side: Side): void {
  const fault = faultInBody(body, side);
  if (fault) throw new InputError(fault);
}
