import type { Diagnosis } from '@/lib/diagnosis';
import { msg } from '@/lib/i18n/text';
import { parseEncoding, SET_STDERR_ENCODING } from '@/lib/target/encoding';
import { isGarbled, type OutputText } from '@/lib/trace/events';
import { wireText } from '@/proxy/io/wire-text';

/** Reads the lines that a server logs, in the encoding that the user named, or else as UTF-8. */
export class OutputDecoder {
  private readonly decoder;
  private hasGarbled = false;

  constructor(named: string | undefined) {
    const encoding = named === undefined ? 'utf-8' : parseEncoding(named);
    this.decoder = encoding === 'utf-8' ? undefined : new TextDecoder(encoding);
  }

  decode(line: Buffer): OutputText {
    const text = this.textOf(line);
    this.hasGarbled ||= isGarbled(text);
    return text;
  }

  /** Suggests setting the stderr encoding, if the evidence has a line that could not be decoded. */
  withAdvice(diagnosis: Diagnosis): Diagnosis {
    if (!this.hasGarbled || !diagnosis.evidence.some((line) => line.includes('\uFFFD')))
      return diagnosis;
    const garbled = msg`Some of its output is garbled, because it is not ${this.decoder?.encoding ?? 'UTF-8'}.`;
    // The advice comes first, because a fix may end with a command to copy.
    return { ...diagnosis, fix: `${garbled} ${SET_STDERR_ENCODING} ${diagnosis.fix}` };
  }

  private textOf(line: Buffer): OutputText {
    if (!this.decoder) return wireText(line);
    const raw = this.decoder.decode(line);
    return line.equals(Buffer.from(raw))
      ? { raw }
      : { raw, rawBase64: line.toString('base64'), encoding: this.decoder.encoding };
  }
}
