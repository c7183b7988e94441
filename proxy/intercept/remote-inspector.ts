import { connect } from 'node:net';
import type { Decision, HeldMessage } from '@/lib/intercept/schemas';
import type { Announcement } from './announcements';
import { controlLink, type ControlMessage } from './control-link';
import { activate, type ActiveRule, type Controller } from './controller';

/** An inspector as a tap sees it. Once the link closes, it has no rules and holds nothing. */
export class RemoteInspector implements Controller {
  rules: ActiveRule[] = [];
  isClosed = false;
  /** Resolves when the first rules have come, or the link has closed. */
  readonly ready: Promise<void>;
  private readonly send: (message: ControlMessage) => void;
  private readonly waiting = new Map<number, (decision: Decision) => void>();
  private lastId = 0;

  constructor({ address, tapSecret, inspectorSecret }: Announcement, target: string) {
    let markReady: () => void;
    this.ready = new Promise((resolve) => (markReady = resolve));
    const socket = connect(address).unref();
    this.send = controlLink(socket, {
      secrets: { own: tapSecret, expected: inspectorSecret },
      isDialling: true,
      onTrusted: () => {
        this.send({ type: 'tap', target });
      },
      onMessage: (message) => {
        if (message.type === 'decision') this.waiting.get(message.id)?.(message.decision);
        if (message.type !== 'rules') return;
        this.rules = message.rules.map(activate);
        markReady();
      },
      onClose: () => {
        [this.rules, this.isClosed] = [[], true];
        for (const decide of this.waiting.values()) decide({ action: 'released' });
        markReady();
      },
    });
  }

  hold(message: HeldMessage, decide: (decision: Decision) => void): () => void {
    const id = ++this.lastId;
    this.waiting.set(id, decide);
    this.send({ type: 'hold', id, message });
    return () => {
      this.waiting.delete(id);
      this.send({ type: 'take-back', id });
    };
  }
}
