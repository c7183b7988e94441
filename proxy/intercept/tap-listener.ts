import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { Decision } from '@/lib/intercept/schemas';
import { draftAnnouncement, type Announcement } from './announcements';
import type { Breakpoints } from './breakpoints';
import { controlLink, type ControlMessage } from './control-link';

interface ConnectedTap {
  target?: string;
  send: (message: ControlMessage) => void;
}

/** The inspector's end of its links to taps: it gives them the rules, and lists what they hold. */
export class TapListener {
  private readonly taps = new Map<Socket, ConnectedTap>();
  private readonly server = createServer();
  private removeFiles: (() => void) | undefined;

  constructor(
    private readonly breakpoints: Breakpoints,
    private readonly onChange: () => void,
  ) {
    breakpoints.on('rules', () => {
      for (const { target, send } of this.taps.values())
        if (target !== undefined) send({ type: 'rules', rules: breakpoints.rules });
    });
  }

  get targets(): string[] {
    return [...this.taps.values()].flatMap(({ target }) => target ?? []);
  }

  async listen(home: string): Promise<void> {
    const announcement = draftAnnouncement(home);
    this.removeFiles = announcement.remove;
    this.server.on('connection', (socket) => {
      this.accept(socket, announcement);
    });
    await once(this.server.listen(announcement.address), 'listening');
    announcement.publish();
  }

  close(): void {
    this.server.close();
    for (const socket of this.taps.keys()) socket.destroy();
    this.removeFiles?.();
  }

  private accept(socket: Socket, { tapSecret, inspectorSecret }: Announcement): void {
    const { breakpoints } = this;
    /** By the tap's id for a message, the function that takes it off the list. */
    const held = new Map<number, () => void>();
    const onMessage = (received: ControlMessage): void => {
      if (received.type === 'tap') {
        tap.target = received.target;
        tap.send({ type: 'rules', rules: breakpoints.rules });
        this.onChange();
      } else if (received.type === 'hold') {
        const { id, message } = received;
        const decide = (decision: Decision): void => {
          tap.send({ type: 'decision', id, decision });
        };
        held.set(id, breakpoints.hold(message, decide, tap.target));
      } else if (received.type === 'take-back') {
        held.get(received.id)?.();
        held.delete(received.id);
      }
    };
    const tap: ConnectedTap = {
      send: controlLink(socket, {
        secrets: { own: inspectorSecret, expected: tapSecret },
        isDialling: false,
        onMessage,
        onClose: () => {
          this.taps.delete(socket);
          for (const takeBack of held.values()) takeBack();
          this.onChange();
        },
      }),
    };
    this.taps.set(socket, tap);
  }
}
