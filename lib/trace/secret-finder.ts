import { ANCHOR_LENGTH } from '@/lib/masking/anchors';
import { namesCredential } from '@/lib/masking/credential-names';
import { locateByName, locateByShape, secretNamed, type Located } from '@/lib/masking/locate';
import { rewriteEvent, type EventText } from './event-texts';

export interface Secret {
  value: string;
  /** Why it is taken for a secret, in words for the user. */
  reason: string;
}

/** Recognizes secrets in a text by their values alone. */
export type Detector = (text: string) => Secret[];

const LONGEST_NAME = 100;
/** A smaller number under a name such as `token` is a count. */
const SHORTEST_PIN = 4;
/** A password as common as these is masked only beside its name. */
const COMMON_WORD = /^(?:password|secret|example|default|postgres|unknown|success|failed)$/i;

/** The first pass of an export: it reads every event, and collects the secrets. */
export class SecretFinder {
  /** The values to mask wherever they occur, each with its reason. */
  readonly sought = new Map<string, string>();
  /** The properties that a schema gives the format `password`, as pydantic does for `SecretStr`. */
  private readonly passwordFields = new Set<string>();
  private isInPrivateKey = false;

  constructor(
    known: readonly Secret[],
    private readonly detectors: readonly Detector[],
  ) {
    for (const secret of known) this.seek(secret);
  }

  read(line: string): void {
    rewriteEvent(line, (text) => {
      this.readText(text);
      return text.text;
    });
  }

  /** The secrets that a text gives away by their name or their shape. */
  locate({ text, part, name, isNumber, isJson }: EventText): Located[] {
    if (part === 'structure' || (isNumber && text.length < SHORTEST_PIN)) return [];
    const isNamed =
      part === 'data' &&
      name.length <= LONGEST_NAME &&
      (this.passwordFields.has(name) || namesCredential(name));
    const whole = (isNamed && secretNamed(name, text)) || [];
    if (isJson) return [whole].flat();
    const isUri = /^uri(?:Template)?$|^mcp-name$/i.test(name);
    return [whole, locateByShape(text), part === 'data' || isUri ? locateByName(text) : []].flat();
  }

  private readText(eventText: EventText): void {
    const { text, part, name, path, isOutput, isJson } = eventText;
    if (part === 'structure' && name === 'format' && text === 'password')
      this.passwordFields.add(
        String(path.findLast((_, index) => path[index - 1] === 'properties')),
      );
    if (text.length < ANCHOR_LENGTH) return;
    for (const secret of this.locate(eventText)) if (!secret.isDoubtful) this.seek(secret);
    if (isJson) return;
    for (const detect of this.detectors) for (const secret of detect(text)) this.seek(secret);
    if (isOutput) this.followPrivateKey(text);
  }

  /** A key that a server prints is one event for each of its lines. */
  private followPrivateKey(line: string): void {
    const value = this.isInPrivateKey && /^\s*([A-Za-z\d+/]+=*)\s*$/.exec(line)?.[1];
    if (value) this.seek({ value, reason: 'a private key' });
    else this.isInPrivateKey = /-----BEGIN [A-Z ]*PRIVATE KEY-----\s*$/.test(line);
  }

  private seek({ value, reason }: Secret): void {
    if (value.length >= ANCHOR_LENGTH && !this.sought.has(value) && !COMMON_WORD.test(value))
      this.sought.set(value, reason);
  }
}
