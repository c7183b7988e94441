import { use, useState, type ReactElement } from 'react';
import { memoInLanguage } from '@/components/state/memo-in-language';
import { DiagnosisView } from '@/components/content/diagnosis-view';
import { ExchangeView } from '@/components/content/exchange-view';
import { DisclosureButton } from '@/components/ui/disclosure-button';
import { Paged } from '@/components/ui/paged';
import { Visible } from '@/components/ui/visible';
import type { ChatStatus } from '@/lib/bridge/chat-contract';
import type { Turn } from '@/lib/chat/state';
import { localize, t } from '@/lib/i18n/text';
import { formatDuration, formatInteger } from '@/lib/text/units';
import { CallCard } from './call-card';
import type { CallStage } from './call-labels';
import { Controls } from './controls';
import { ModelText, Reasoning } from './model-text';

const CALLS_PER_PAGE = 100;

interface Props {
  connection: string;
  turn: Turn;
  /** Whether the trace may still grow. */
  isLive: boolean;
  /** Whether the chat is at work on this turn. */
  isWorking: boolean;
  /** Whether the turn follows the user's latest message. */
  isRecent: boolean;
  /** Whether a real host made the request, and so runs the calls out of our sight. */
  isOfHost?: boolean;
  /** The call of this turn that the chat has come to. */
  current: ChatStatus['call'];
}

/** One request to the model: what it wrote, the calls that it asked for, and the exact exchange. */
export const TurnView = memoInLanguage(function TurnView(props: Props): ReactElement {
  const { connection, turn, isLive } = props;
  const { seq, text, reasoning, calls, diagnosis, lostInput, retryDelayMs } = turn;
  const { actionsOf } = use(Controls);
  const [showsExchange, setShowsExchange] = useState(false);
  const isGrowing = isLive && isUnfinished(turn);
  const note = noteOn(turn, isLive);
  return (
    <article aria-label={t`Model`} className="space-y-1.5 px-2.5">
      {reasoning.trim() && (
        <Reasoning text={reasoning} isGrowing={isGrowing && !text && calls.length === 0} />
      )}
      {text.trim() && <ModelText text={text} isGrowing={isGrowing} />}
      <Paged items={calls} pageSize={CALLS_PER_PAGE}>
        {(call, index) => (
          <CallCard
            key={index}
            connection={connection}
            call={call}
            place={{ request: seq, index }}
            stage={stageOf(index, props)}
            isRecent={props.isRecent}
          />
        )}
      </Paged>
      {retryDelayMs !== undefined ? (
        <p className="wrap-anywhere text-warn">
          <Visible>{localize(diagnosis?.cause)}</Visible>{' '}
          {t`Trying again after ${formatDuration(retryDelayMs)}.`}
        </p>
      ) : (
        diagnosis && <DiagnosisView diagnosis={diagnosis} />
      )}
      {lostInput && <DiagnosisView diagnosis={lostInput} tone="warn" />}
      {note && <p className={isGrowing ? 'animate-pulse text-muted' : 'text-warn'}>{note}</p>}
      <footer className="flex flex-wrap items-baseline gap-x-3 text-[11px] text-muted">
        <DisclosureButton isOpen={showsExchange} onChange={setShowsExchange}>
          {t`Request and response`}
        </DisclosureButton>
        <span className="mr-auto wrap-anywhere">
          <Visible>{factsOf(turn).join(' · ')}</Visible>
        </span>
        {(turn.status === 'done' || props.isOfHost) && actionsOf?.(turn)}
      </footer>
      {showsExchange && (
        <div ref={reveal} className="flex h-80 flex-col overflow-hidden rounded-md border">
          <ExchangeView connection={connection} seq={seq} />
        </div>
      )}
    </article>
  );
});

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function isUnfinished({ status }: Turn): boolean {
  return status === 'waiting' || status === 'streaming';
}

function stageOf(index: number, { turn, isLive, isWorking, isOfHost, current }: Props): CallStage {
  if (isLive && isUnfinished(turn)) return 'writing';
  if (isOfHost) return isWorking ? 'with host' : 'unreported';
  if (current?.index === index) return current.needsDecision ? 'asking' : 'running';
  return isWorking && turn.status === 'done' ? 'queued' : 'not run';
}

function noteOn(turn: Turn, isLive: boolean): string | undefined {
  const { status, finish, text, calls } = turn;
  if (isUnfinished(turn) && !isLive) return t`The trace ends before the reply does.`;
  if (status === 'waiting') return t`Waiting for the model…`;
  if (status === 'stopped') return t`Stopped.`;
  if (status !== 'done') return undefined;
  if (finish === 'length') return t`The reply was cut off at the model’s limit on tokens.`;
  return text.trim() || calls.length > 0 ? undefined : t`The model gave no text and no call.`;
}

function factsOf({ model, usage, durationMs, firstTokenMs }: Turn): string[] {
  const { input, output } = usage ?? {};
  return [
    model,
    input !== undefined && t`${formatInteger(input)} tokens in`,
    output !== undefined && t`${formatInteger(output)} out`,
    firstTokenMs !== undefined && t`first token in ${formatDuration(firstTokenMs)}`,
    durationMs !== undefined && formatDuration(durationMs),
  ].filter((fact) => fact !== false);
}
