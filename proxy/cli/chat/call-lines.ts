import type { ChatCall } from '@/lib/chat/state';
import { asLabel } from '@/lib/i18n/punctuation';
import { localize, t, tAs } from '@/lib/i18n/text';
import { stringifyJson, terminalSafeJson } from '@/lib/json/text';
import { argumentsOf } from '@/lib/model/writing';
import { excerpt, quoted } from '@/lib/text/plain';
import { oneLine, quotedLines, styled, type Line } from '@/lib/text/styled';
import { formatCount, formatDuration } from '@/lib/text/units';

const RESULT_LENGTH = 2000;
const RESULT_LINES = 20;

/** The arguments are never shortened, because the user decides on them. */
export function callLines(call: ChatCall): Line[] {
  const args = argumentsOf(call);
  const shown = args
    ? terminalSafeJson(stringifyJson(args))
    : quoted(call.arguments, RESULT_LENGTH);
  return [
    [styled('bold', `→ ${oneLine(call.tool?.name ?? call.name)} `), shown],
    ...call.mistakes.map(({ message }) => [
      styled('yellow', `  ${asLabel(t`mistake:`)}`),
      oneLine(localize(message)),
    ]),
  ];
}

export function resultLines(
  { decision, parts, isError }: NonNullable<ChatCall['result']>,
  durationMs: number | undefined,
): Line[] {
  if (decision === 'denied') return [[styled('dim', t`← denied`)]];
  if (decision === 'refused') return [[styled('yellow', t`← not run; the model is told why`)]];
  const whole = parts
    .map((part) => (part.type === 'text' ? part.text : t`[image, ${part.mimeType}]`))
    .join('\n');
  const start = whole.split('\n', RESULT_LINES).join('\n').slice(0, RESULT_LENGTH);
  const rest = formatCount(whole.length - start.length, 'more character');
  return [
    [
      isError ? styled('red', t`← error`) : styled('green', t`← ok`),
      styled(
        'dim',
        durationMs === undefined ? '' : ` ${tAs('duration')`in ${formatDuration(durationMs)}`}`,
      ),
    ],
    ...(whole === '' ? [] : quotedLines(excerpt(whole, start.length), '  ')),
    ...(start === whole ? [] : [[styled('dim', `  ${t`The model gets ${rest}.`}`)]]),
  ];
}
