import { use, useState, type ReactElement } from 'react';
import { memoInLanguage } from '@/components/state/memo-in-language';
import { Button } from '@/components/ui/button';
import { rich } from '@/components/ui/rich';
import { Visible } from '@/components/ui/visible';
import type { UserMessage } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';
import { showDirectionControls } from '@/lib/text/invisible';
import { Controls } from './controls';
import { MessageBox } from './message-box';
import { FoldedText, PartsView } from './parts-view';

const MAX_UNFOLDED_LENGTH = 5000;

export const MessageView = memoInLanguage(function MessageView({
  message: { seq, parts, calledBefore },
}: {
  message: UserMessage;
}): ReactElement {
  const { replace } = use(Controls);
  const [edited, setEdited] = useState<string>();
  const last = parts.at(-1);
  const [inserted, typed] = last?.type === 'text' ? [parts.slice(0, -1), last.text] : [parts, ''];
  const called = calledBefore?.join(', ');
  const submit = (): void => {
    if (edited?.trim()) void replace?.(seq, [...inserted, { type: 'text', text: edited }]);
  };
  return (
    <article aria-label={t`You`} className="space-y-1 rounded-md bg-selected px-2.5 py-1.5">
      <PartsView parts={inserted} />
      {edited === undefined ? (
        <div className="flex items-baseline justify-between gap-3">
          {typed.length > MAX_UNFOLDED_LENGTH ? (
            <FoldedText text={typed} />
          ) : (
            <p className="min-w-0 wrap-anywhere whitespace-pre-wrap">
              {showDirectionControls(typed)}
            </p>
          )}
          {replace && (
            <Button
              look="quiet"
              onClick={() => {
                setEdited(typed);
              }}
            >
              {t`Edit message`}
            </Button>
          )}
        </div>
      ) : (
        <>
          <MessageBox
            aria-label={t`Edited message`}
            autoFocus
            value={edited}
            onChange={setEdited}
            onSubmit={submit}
          />
          <div className="flex flex-wrap items-center gap-2">
            <Button look="small" disabled={!replace || !edited.trim()} onClick={submit}>
              {t`Ask this instead`}
            </Button>
            <Button
              look="small"
              onClick={() => {
                setEdited(undefined);
              }}
            >
              {t`Cancel`}
            </Button>
            <span className="text-[11px] text-muted">
              {t`What follows leaves the conversation, and stays in History.`}
            </span>
          </div>
        </>
      )}
      {calledBefore && (
        <p className="text-[11px] wrap-anywhere text-muted">
          {called
            ? rich`Last time, the model called ${(<Visible>{called}</Visible>)}.`
            : t`Last time, the model called no tool.`}
        </p>
      )}
    </article>
  );
});
