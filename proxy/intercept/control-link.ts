import type { Socket } from 'node:net';
import * as z from 'zod';
import { decisionSchema, heldMessageSchema, interceptRuleSchema } from '@/lib/intercept/schemas';
import { tryParseJson } from '@/lib/json/text';
import { MAX_FRAME_BYTES } from '@/lib/limits';
import { LineSplitter } from '@/proxy/io/line-splitter';
import { isSameSecret } from '@/proxy/secrets';

const HEARTBEAT_MS = 1000;
/** The link closes after this many heartbeats in which the other side has sent nothing. */
const MAX_MISSED_BEATS = 5;
/** A frame grows when it is escaped as a JSON string for this link. */
const MAX_LINE_BYTES = 3 * MAX_FRAME_BYTES;

const controlMessage = z.discriminatedUnion('type', [
  z.object({ type: z.literal('tap'), target: z.string() }),
  z.object({ type: z.literal('hold'), id: z.int(), message: heldMessageSchema }),
  z.object({ type: z.literal('take-back'), id: z.int() }),
  z.object({ type: z.literal('rules'), rules: z.array(interceptRuleSchema) }),
  z.object({ type: z.literal('decision'), id: z.int(), decision: decisionSchema }),
]);

export type ControlMessage = z.infer<typeof controlMessage>;

interface Options {
  /** The first line of each side. Nothing else is sent or read until the other's is right. */
  secrets: { own: string; expected: string };
  /** The side that dials speaks first. */
  isDialling: boolean;
  onTrusted?: () => void;
  onMessage: (message: ControlMessage) => void;
  onClose: () => void;
}

/** One end of the socket between a tap and an inspector. It closes if the other end freezes. */
export function controlLink(socket: Socket, options: Options): (message: ControlMessage) => void {
  const { secrets, isDialling } = options;
  let isTrusted = false;
  let missedBeats = 0;
  const readLine = (line: Buffer): void => {
    if (socket.destroyed || (isTrusted && line.length === 0)) return;
    if (isTrusted) options.onMessage(controlMessage.parse(tryParseJson(line.toString())));
    else if (isSameSecret(line.toString(), secrets.expected)) {
      isTrusted = true;
      if (!isDialling) socket.write(`${secrets.own}\n`);
      options.onTrusted?.();
    } else socket.destroy();
  };
  const lines = new LineSplitter(MAX_LINE_BYTES, readLine);
  // Counting beats, and not time, keeps the link through a sleep of the whole machine.
  const heartbeat = setInterval(() => {
    if (++missedBeats > MAX_MISSED_BEATS) socket.destroy();
    else if (isTrusted) socket.write('\n');
  }, HEARTBEAT_MS).unref();

  socket.on('data', (chunk: Buffer) => {
    if (isTrusted) missedBeats = 0;
    try {
      lines.push(chunk);
    } catch {
      socket.destroy();
    }
  });
  socket.on('error', () => socket.destroy());
  socket.on('close', () => {
    clearInterval(heartbeat);
    options.onClose();
  });
  if (isDialling) socket.write(`${secrets.own}\n`);
  return (message) => void socket.write(`${JSON.stringify(message)}\n`);
}
