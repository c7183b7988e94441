import { stringifyJson } from '@/lib/json/text';
import { at, type Json } from '@/lib/json/value';
import type { Part } from '@/lib/model/api';
import { textOf } from '@/lib/model/writing';
import { blocksIn } from '@/lib/protocol/content';
import { base64In, textsIn } from '@/lib/protocol/result-text';
import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import { wordingOf } from '../wording';
import type { Change } from './change';

/** This much of a text or of base64 is taken to come from nowhere else. */
const TELLING_LENGTH = 40;
/** What hosts put around a result, or in the place of none: tags, the key of an object, a timing. */
const WRAPPING = /<\/?[\w-]+>|"(?:output|result|content)":|^Wall time: .*|^Output:/gm;

export interface GivenResult {
  parts: Part[];
  /** Whether the request has an image anywhere. Some hosts send it in a message of its own. */
  hasImage: boolean;
}

/** How what the model was given differs from the result that the server sent. */
export function resultChanges(tool: string, result: Json, given: GivenResult): Change[] {
  const text = textOf(given.parts);
  const name = quoted(tool);
  const forms = formsOf(result);
  const changes: Change[] = [];
  const isEmpty = !given.hasImage && wordingOf(text.replace(WRAPPING, '')) === '';
  const [sent] = forms;
  if (isEmpty && sent && !holdsResult(given.parts, result))
    changes.push({
      rule: HOST_CHANGES.resultEmptied,
      detail:
        textsIn(result).length === 0
          ? `${name} returned only structuredContent, and the model was given ${quoted(text)}.`
          : `${name} returned ${quoted(sent.join('\n'))}, and the model was given ${quoted(text)}.`,
      ...(textsIn(result).length > 0 && {
        fix: "The traces do not show why. Look in the host's log for an error about this result.",
      }),
    });

  const cut = holdsResult(given.parts, result)
    ? undefined
    : forms.find((form) => isCut(form, text));
  if (cut)
    changes.push({
      rule: HOST_CHANGES.resultCut,
      detail: `${name} returned ${formatInteger(cut.join('').length)} characters, and the model was given ${formatInteger(text.length)}.`,
    });

  const own = forms.flat().join('');
  const encoded = base64In(result).find((data) => {
    const start = data.slice(0, TELLING_LENGTH);
    return start.length === TELLING_LENGTH && text.includes(start) && !own.includes(start);
  });
  if (encoded !== undefined)
    changes.push({
      rule: HOST_CHANGES.base64,
      detail: `${name} returned ${formatInteger(encoded.length)} characters of base64, and the model was given them as text.`,
    });
  else if (!given.hasImage && blocksIn(result).some(({ block }) => block.type === 'image'))
    changes.push({
      rule: HOST_CHANGES.imageDropped,
      detail: `${name} returned an image, and the request that gave the model this result has none.`,
    });
  return changes;
}

/** Whether the model was given all of the result's text, or all of its structured content. */
export function holdsResult(given: Part[], result: Json): boolean {
  const wording = wordingOf(textOf(given));
  return formsOf(result).some((texts) => texts.every((text) => wording.includes(wordingOf(text))));
}

/** A host passes on the texts, or the structured content. A form without a word in it is left out. */
function formsOf(result: Json): string[][] {
  const structured = stringifyJson(at(result, 'structuredContent') ?? {});
  return [textsIn(result), [structured]].filter((texts) => /[\p{L}\p{N}]/u.test(texts.join('')));
}

/** A text that was only reordered or reformatted is no shorter than it was. */
function isCut(texts: string[], given: string): boolean {
  const wording = wordingOf(given);
  const sent = texts.map(wordingOf).filter((text) => text !== '');
  const ends = [sent[0]?.slice(0, TELLING_LENGTH), sent.at(-1)?.slice(-TELLING_LENGTH)];
  return (
    wording.length < sent.join('').length &&
    ends.some((end) => end?.length === TELLING_LENGTH && wording.includes(end))
  );
}
