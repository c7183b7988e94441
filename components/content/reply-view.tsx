import type { ReactElement, ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { Hint } from '@/components/ui/hint';
import { rich } from '@/components/ui/rich';
import { TextView } from '@/components/ui/text-view';
import { Visible } from '@/components/ui/visible';
import type { ExchangeState } from '@/lib/chat/exchange-state';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import { formatDuration, formatInteger } from '@/lib/text/units';
import { BlockFrame } from './block-frame';
import { DiagnosisView } from './diagnosis-view';

const UNFINISHED: Partial<Record<ExchangeState['row']['status'], string>> = {
  pending: msg`not yet`,
  cancelled: msg`stopped by the user`,
  unanswered: msg`the recording ends before the response does`,
};

/** What the pieces of a model's response add up to. */
export function ReplyView({
  exchange,
  toolStyle,
}: {
  exchange: ExchangeState;
  toolStyle: string | undefined;
}): ReactElement {
  const { reply, mistakes, diagnosis } = exchange;
  const written = toolStyle === 'prompt' ? t`as a tag in its text` : undefined;
  return (
    <div className="shrink-0">
      {diagnosis && <DiagnosisView diagnosis={diagnosis} className="m-3.5" />}
      {!reply && <Hint>{t`This release cannot read this kind of API. Raw has the response.`}</Hint>}
      {reply?.reasoning && <Piece caption={[t`reasoning`]} text={reply.reasoning} />}
      {reply?.text && <Piece caption={[t`text`]} text={reply.text} />}
      {reply?.calls.map(({ id, name, arguments: text, isCutOff }, index) => (
        <Piece
          key={index}
          caption={[t`asks to call ${name}`, written, `id ${id}`, isCutOff && t`cut off`]}
          text={text}
          faults={mistakes.filter(({ call }) => call === index).map(({ message }) => message)}
        />
      ))}
      <div className="space-y-2 px-3.5 py-2">
        {reply?.calls[0] && (
          <p className="text-muted">
            {rich`A model runs nothing: it only writes a name and arguments. The host sends them to the server as ${(<code className="code">tools/call</code>)}, and puts the result in its next request.`}
          </p>
        )}
        <Facts facts={factsOf(exchange)} />
      </div>
    </div>
  );
}

function Piece({
  caption,
  text,
  faults = [],
}: {
  caption: (string | undefined)[];
  text: string;
  faults?: string[];
}): ReactElement {
  return (
    <BlockFrame caption={caption}>
      <TextView text={text} />
      {faults.map((fault, index) => (
        <p key={index} className="shrink-0 px-3.5 pb-2 wrap-anywhere text-bad">
          <Visible>{localize(fault)}</Visible>
        </p>
      ))}
    </BlockFrame>
  );
}

function factsOf({ row, status, head, reply, firstTokenMs }: ExchangeState): [string, ReactNode][] {
  const { input, output, cached, reasoning } = reply?.usage ?? {};
  const time = (ms: number | undefined): ReactNode => (ms === undefined ? ms : formatDuration(ms));
  const unknown = status === 'done' ? t`not reported` : undefined;
  return [
    [t`Model`, row.name],
    [t`Status`, head && `HTTP ${head.status}`],
    [
      tAs('why a model stopped')`Finished`,
      localize(UNFINISHED[row.status]) ?? reply?.providerFinish,
    ],
    [t`Tokens in`, tokens(input, cached, (count) => t`${count} cached`) ?? unknown],
    [t`Tokens out`, tokens(output, reasoning, (count) => t`${count} for reasoning`) ?? unknown],
    [t`First token`, time(firstTokenMs)],
    [t`Took`, time(row.duration)],
  ];
}

function tokens(
  all: number | undefined,
  part: number | undefined,
  describePart: (count: string) => string,
): ReactNode {
  if (all === undefined) return undefined;
  return formatInteger(all) + (part ? ` (${describePart(formatInteger(part))})` : '');
}
