import { appendTo } from '@/lib/append-to';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import type { JsonPath } from '@/lib/json/value';
import { MAX_EXPORT_SECRETS } from '@/lib/limits';
import { ANCHOR_LENGTH } from '@/lib/masking/anchors';
import { withoutColours } from '@/lib/masking/colours';
import { namesCredential, namesPasscode } from '@/lib/masking/credential-names';
import { locateByName, locateByShape, secretNamed, type Located } from '@/lib/masking/locate';
import { looksGenerated } from '@/lib/masking/secret-search';
import { formatInteger } from '@/lib/text/units';
import { rewriteEvent, rewriteText, type EventText } from './event-texts';

export interface Secret {
  value: string;
  /** Why it is taken for a secret, in words for the user. */
  reason: string;
}

/** Recognizes secrets in a text by their values alone. */
export type Detector = (text: string) => Secret[];

const LONGEST_NAME = 100;
/** A shorter number under a name such as `pin` is a count or a position. */
const PASSCODE = /^\d{4,}$/;
/** A password as common as these is masked only beside its name. */
const COMMON_WORD = /^(?:password|secret|example|default|postgres|unknown|success|failed)$/i;

/**
 * The first pass of an export: it reads every event, and collects the secrets. It keeps copies,
 * because a slice would keep its whole event in memory.
 */
export class SecretFinder {
  /** The values to mask wherever they occur, each with its reason. */
  readonly sought = new Map<string, string>();
  /** The deltas of each text that a model streamed. */
  readonly streams = new Map<string, string[]>();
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
    rewriteEvent(line, this.visit);
  }

  /** Call this after the last line. A secret in a stream shows only once its deltas are joined. */
  readStreams(): void {
    for (const deltas of this.streams.values()) rewriteText(deltas.join(''), this.visit);
  }

  /** The secrets that a text without colours gives away by their name or their shape. */
  locate(eventText: EventText): Located[] {
    const { text, part, name, isNumber, isJson } = eventText;
    const whole = this.wholeValue(eventText) ?? [];
    if (isJson || isNumber) return [whole].flat();
    const isUri = /^uri(?:Template)?$|^mcp-name$/i.test(name);
    return [whole, locateByShape(text), locateByName(text, part !== 'data' && !isUri)].flat();
  }

  private readonly visit = (eventText: EventText): string => {
    const { text, stream } = eventText;
    if (stream === undefined) this.readText({ ...eventText, text: withoutColours(text) });
    else appendTo(this.streams, stream, structuredClone(text));
    return text;
  };

  private wholeValue({ text, part, name, path, isNumber }: EventText): Located | undefined {
    if (name.length > LONGEST_NAME) return undefined;
    if (part === 'data') {
      const isNamed =
        (name !== '' && this.passwordFields.has(name)) ||
        (PASSCODE.test(text) && namesPasscode(name)) ||
        (!isNumber && namesCredential(name));
      return isNamed && (!isNumber || PASSCODE.test(text))
        ? secretNamed(name, text, namesPasscode(name))
        : undefined;
    }
    // In a definition, a default is a value of its property. It may be as plain as `token="USDT"`.
    const isSample = name === 'default' || name === 'examples' || name === 'const';
    const owner = isSample ? propertyAt(path) : name;
    const isNamed = isNumber ? PASSCODE.test(text) && namesPasscode(owner) : namesCredential(owner);
    const secret = isNamed ? secretNamed(owner, text) : undefined;
    if (!secret || looksGenerated(secret.value)) return secret;
    return isSample && !namesPasscode(owner) ? undefined : { ...secret, isDoubtful: true };
  }

  private readText(eventText: EventText): void {
    const { text, part, name, path, isOutput, isJson } = eventText;
    if (part === 'structure' && name === 'format' && text === 'password')
      this.passwordFields.add(propertyAt(path));
    if (text.length < ANCHOR_LENGTH) return;
    // Structure is never masked, but the user is told of a secret in it.
    if (part !== 'structure' || looksGenerated(text))
      for (const secret of this.locate(eventText)) if (!secret.isDoubtful) this.seek(secret);
    if (isJson) return;
    for (const detect of this.detectors) for (const secret of detect(text)) this.seek(secret);
    if (isOutput) this.followPrivateKey(text);
  }

  /** A key that a server prints is one event for each of its lines. */
  private followPrivateKey(line: string): void {
    const value = this.isInPrivateKey && /^\s*([A-Za-z\d+/]+=*)\s*$/.exec(line)?.[1];
    if (value) this.seek({ value, reason: msg`a private key` });
    else this.isInPrivateKey = /-----BEGIN [A-Z ]*PRIVATE KEY-----\s*$/.test(line);
  }

  private seek({ value, reason }: Secret): void {
    if (value.length < ANCHOR_LENGTH || this.sought.has(value) || COMMON_WORD.test(value)) return;
    this.sought.set(...structuredClone<[string, string]>([value, reason]));
    if (this.sought.size > MAX_EXPORT_SECRETS)
      throw new InputError(
        msg`Nothing was exported, because the trace has passed the limit of ${formatInteger(MAX_EXPORT_SECRETS)} different secrets. Record a shorter session with the calls that you want to share, and export that.`,
      );
  }
}

/** The name of the innermost property of a schema that a path leads through. */
function propertyAt(path: JsonPath): string {
  return String(path.findLast((_, index) => path[index - 1] === 'properties') ?? '');
}
