import { asOwnEvidence, type Diagnosis } from '@/lib/diagnosis';
import { messageOf } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';

export const MAX_VIEW_MESSAGE_LENGTH = 8_000_000;
/** A view may send this many messages at once, and then go on at the rate below. */
export const VIEW_BURST = 1000;
const VIEW_MESSAGES_PER_SECOND = 100;
/** A large message counts as one for each of this many characters. */
const LENGTH_OF_ONE_MESSAGE = 20_000;

class TooLarge extends Error {}

const TOO_LARGE: Diagnosis = {
  cause: msg`The view was stopped, because it sent a message of over ${formatInteger(MAX_VIEW_MESSAGE_LENGTH)} characters.`,
  evidence: [],
  fix: msg`Send large data in pieces, each with a tool call of its own.`,
};

/** Turns what a view posts into text, for as long as the view keeps to its limits. */
export class MessageLimits {
  private credit = VIEW_BURST;
  private lastMs: number | undefined;

  /** Gives a `fault` for a value that JSON cannot hold, and a diagnosis if the view must be stopped. */
  admit(data: unknown, nowMs: number): { text: string } | { fault: string } | Diagnosis {
    let written: { text: string } | { fault: string };
    try {
      written = { text: boundedJson(data) };
    } catch (error) {
      if (error instanceof TooLarge) return TOO_LARGE;
      written = { fault: messageOf(error) };
    }
    const length = 'text' in written ? written.text.length : 0;
    const earned = ((nowMs - (this.lastMs ?? nowMs)) * VIEW_MESSAGES_PER_SECOND) / 1000;
    this.lastMs = nowMs;
    this.credit = Math.min(this.credit + earned, VIEW_BURST);
    this.credit -= Math.max(1, length / LENGTH_OF_ONE_MESSAGE);
    return this.credit < 0 ? flooded('text' in written ? written.text : '') : written;
  }
}

/** A posted value may refer to one object many times, so its text is measured while it is written. */
function boundedJson(data: unknown): string {
  let room = MAX_VIEW_MESSAGE_LENGTH;
  const text = JSON.stringify(data ?? null, (key, value: unknown) => {
    const size = typeof value === 'string' || value instanceof String ? value.length : 0;
    room -= key.length + size + (ArrayBuffer.isView(value) ? value.byteLength * 8 : 4);
    if (room < 0) throw new TooLarge();
    return value;
  });
  // Escapes and long numbers make the text longer than its estimate.
  if (text.length > MAX_VIEW_MESSAGE_LENGTH) throw new TooLarge();
  return text;
}

function flooded(last: string): Diagnosis {
  return {
    cause: msg`The view was stopped, because it sent too many messages.`,
    ...asOwnEvidence(msg`The last one: ${last.slice(0, 300)}`),
    fix: msg`It may send ${formatInteger(VIEW_BURST)} at once, and ${VIEW_MESSAGES_PER_SECOND} a second after that. A large one counts as several. Look in History for the message that it repeats.`,
  };
}
