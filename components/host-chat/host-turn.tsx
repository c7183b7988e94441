import clsx from 'clsx';
import { type ReactElement } from 'react';
import { memoInLanguage } from '@/components/state/memo-in-language';
import { TurnView } from '@/components/conversation/turn-view';
import { useHostInput, useHostTurn } from '@/components/state/host-chat';
import type { Standing, TurnOutline } from '@/lib/host-chat/state';
import { localize, msg } from '@/lib/i18n/text';
import { AdditionsView } from './additions-view';
import { ChangeNotes, type ShowSetup } from './change-notes';

const STANDINGS: Record<Standing, string | undefined> = {
  kept: undefined,
  aside: msg`Probably a side request: it has another system prompt, and few or none of the tools.`,
  dropped: msg`The host left this exchange out of its next request.`,
};

interface Props {
  connection: string;
  outline: TurnOutline;
  isLive: boolean;
  isLatest: boolean;
  showSetup: ShowSetup;
}

/** One request of a host: what it changed and added, and the model's reply. */
export const HostTurn = memoInLanguage(function HostTurn(props: Props): ReactElement | undefined {
  const { connection, outline, isLive, isLatest, showSetup } = props;
  const { seq, standing } = outline;
  const { data: input, error: inputError } = useHostInput(connection, seq);
  const { data: turn, error } = useHostTurn(connection, outline);
  if (!input || !turn) {
    const failure = error ?? inputError;
    return failure ? <p className="text-bad">{localize(failure.message)}</p> : undefined;
  }
  const note = localize(STANDINGS[standing]);
  return (
    <div className={clsx('space-y-2.5', note && 'rounded-md border border-dashed p-2')}>
      {note && <p className="px-2.5 text-xs text-muted">{note}</p>}
      <ChangeNotes seq={seq} changes={input.changes} showSetup={showSetup} />
      <AdditionsView seq={seq} additions={input.additions} />
      <TurnView
        connection={connection}
        turn={turn}
        isLive={isLive}
        isWorking={isLive && isLatest}
        isRecent={false}
        isOfHost
        current={undefined}
      />
    </div>
  );
});
