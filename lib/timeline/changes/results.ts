import { msg } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, jsonEqual, type Json } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import { textOf } from '@/lib/model/writing';
import { blocksIn } from '@/lib/protocol/content';
import { base64In, textsIn } from '@/lib/protocol/result-text';
import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { wordingOf } from '../wording';
import type { Change } from './change';

/** A match of text or of base64 that is shorter than this may be chance. */
const TELLING_LENGTH = 40;
/** What hosts put around a result, or in the place of none: tags, the key of an object, a timing. */
const WRAPPING = /<\/?[\w-]+>|"(?:output|result|content)":|^Wall time: .*|^Output:/gm;
const CUT_NOTE = /truncated/i;

export interface GivenResult {
  parts: Part[];
  /** Whether the request has an image anywhere. Some hosts send it in a message of its own. */
  hasImage: boolean;
}

interface Comparison extends GivenResult {
  /** The tool's name, in quotes. */
  name: string;
  result: Json;
  /** The text that the model was given. */
  text: string;
}

/** How what the model was given differs from the result that the server sent. */
export function resultChanges(tool: string, result: Json, given: GivenResult): Change[] {
  const checks = holdsResult(given.parts, result) ? [binary] : [emptied, cut, binary];
  const text = textOf(given.parts);
  return checks.flatMap((check) => check({ name: quoted(tool), result, text, ...given }) ?? []);
}

function emptied({ name, result, text, hasImage }: Comparison): Change | undefined {
  const sent = textsIn(result).join('\n').trim();
  // A text without a word, such as `[]`, cannot be told from a host's wrapping.
  const isLost =
    formsOf(result).length > 0
      ? wordingOf(text.replace(WRAPPING, '')) === ''
      : sent !== '' && text.trim() === '';
  if (hasImage || !isLost) return undefined;
  const rule = HOST_CHANGES.resultEmptied;
  if (sent === '')
    return {
      rule,
      detail: msg`${name} returned only structuredContent, and the model was given ${quoted(text)}.`,
    };
  return {
    rule,
    detail: msg`${name} returned ${quoted(sent)}, and the model was given ${quoted(text)}.`,
    fix: msg`The traces do not show why. Look in the host's log for an error about this result.`,
  };
}

/** A cut leaves an end of the text, or a note. A text that was only reordered is no shorter. */
function cut({ name, result, text }: Comparison): Change | undefined {
  const given = wordingOf(text);
  const rule = HOST_CHANGES.resultCut;
  for (const form of formsOf(result)) {
    const texts = form.map(wordingOf).filter((wording) => wording !== '');
    const sent = texts.join('');
    const ends = [texts[0]?.slice(0, TELLING_LENGTH), texts.at(-1)?.slice(-TELLING_LENGTH)];
    const hasEnd = ends.some((end) => end?.length === TELLING_LENGTH && given.includes(end));
    const hasNote = CUT_NOTE.test(given) && !CUT_NOTE.test(sent);
    const length = formatInteger(form.join('').length);
    if (given.length < sent.length && (hasEnd || hasNote))
      return {
        rule,
        detail: msg`${name} returned ${length} characters, and the model was given ${formatInteger(text.length)}.`,
      };
    // A host's wrapping and note can be longer than what it cut out.
    if (hasEnd && hasNote)
      return {
        rule,
        detail: msg`${name} returned ${length} characters, and the host put a note in the place of some of them.`,
      };
  }
  return undefined;
}

function binary({ name, result, text, hasImage }: Comparison): Change | undefined {
  const sent = formsOf(result).flat().join('');
  const encoded = base64In(result).find((data) => {
    const start = data.slice(0, TELLING_LENGTH);
    return start.length === TELLING_LENGTH && text.includes(start) && !sent.includes(start);
  });
  if (encoded !== undefined)
    return {
      rule: HOST_CHANGES.base64,
      detail: msg`${name} returned ${formatInteger(encoded.length)} characters of base64, and the model was given them as text.`,
    };
  if (hasImage || !blocksIn(result).some(({ block }) => block.type === 'image')) return undefined;
  return {
    rule: HOST_CHANGES.imageDropped,
    detail: msg`${name} returned an image, and the request that gave the model this result has none.`,
  };
}

/** Whether the model was given all of the result's text, or all of its structured content. */
export function holdsResult(given: Part[], result: Json): boolean {
  const wording = wordingOf(textOf(given));
  return formsOf(result).some((texts) => texts.every((text) => wording.includes(wordingOf(text))));
}

/** A host passes on the texts, or the structured content. A form without a word in it is left out. */
function formsOf(result: Json): string[][] {
  const [texts, structured] = [textsIn(result), at(result, 'structuredContent') ?? {}];
  // The Python SDKs repeat a returned text in this way.
  const isRepeat = texts[0] !== undefined && jsonEqual(structured, { result: texts[0] });
  const forms = isRepeat ? [texts] : [texts, [stringifyJson(structured)]];
  return forms.filter((form) => /[\p{L}\p{N}]/u.test(form.join('')));
}
