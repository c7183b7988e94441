import { useQuery } from '@tanstack/react-query';
import { useMemo, useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { showNotice } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { FaultLine } from '@/components/ui/fault-line';
import { Hint } from '@/components/ui/hint';
import { JsonEditor } from '@/components/ui/json-editor';
import { Visible } from '@/components/ui/visible';
import type { ListedMessage } from '@/lib/bridge/intercept-contract';
import { localize, msg, t, tAs } from '@/lib/i18n/text';
import { bodyTextOf, faultInBody, SAMPLE_ERROR, SAMPLE_RESULT } from '@/lib/intercept/bodies';
import type { Decision } from '@/lib/intercept/schemas';
import { formatBytes, formatClock } from '@/lib/text/units';
import { AnswerAdvice } from './answer-advice';
import { useHeldDraft } from './held-drafts';

/** A larger text would stall the page, while the host waits. */
const MAX_EDITED_BYTES = 2_000_000;
const TOO_LATE = msg`That message was no longer held, so nothing was done. Its row in History says what became of it.`;

interface Props {
  message: ListedMessage;
  onDecide: () => void;
}

export function HeldEditor(props: Props): ReactElement {
  const { id, bytes } = props.message;
  const isTooLarge = bytes > MAX_EDITED_BYTES;
  const { data: original, error } = useQuery({
    queryKey: ['held message', id],
    queryFn: async () => bodyTextOf((await ask('heldText', { id })) ?? ''),
    enabled: !isTooLarge,
    gcTime: 0,
  });
  if (isTooLarge) return <Editor {...props} original="" />;
  if (original === undefined) return <Hint>{localize(error?.message)}</Hint>;
  return <Editor {...props} original={original} />;
}

function Editor({
  message: { id, side, method, name, tap, since, bytes },
  onDecide,
  original,
}: Props & { original: string }): ReactElement {
  const [{ edit = original, answer }, change] = useHeldDraft(id);
  const [isSent, setSent] = useState(false);
  const isAnswering = answer !== undefined;
  const isEdited = edit !== original;
  const text = answer ?? edit;
  const fault = useMemo(
    () => (text === original ? undefined : faultInBody(text, isAnswering ? 'response' : side)),
    [text, original, isAnswering, side],
  );
  const decide = (decision: Decision): void => {
    setSent(true);
    onDecide();
    ask('settleHeld', { id, decision }).then(
      (wasHeld) => {
        if (!wasHeld) showNotice(TOO_LATE);
      },
      (error: unknown) => {
        setSent(false);
        showNotice(error);
      },
    );
  };
  const send = (): void => {
    if (isAnswering) decide({ action: 'answered', body: text });
    else decide(isEdited ? { action: 'edited', body: text } : { action: 'passed' });
  };
  const draftButton = (label: string, draft: Parameters<typeof change>[0]): ReactElement => (
    <Button
      onClick={() => {
        change(draft);
      }}
    >
      {label}
    </Button>
  );
  return (
    <div role="group" aria-label={t`Held message`} className="flex min-w-0 flex-1 flex-col">
      <p className="flex shrink-0 items-baseline gap-x-2 px-3 py-1">
        <span className="shrink-0 font-semibold">
          {isAnswering ? t`Your answer` : side === 'request' ? t`Request` : t`Response`}
        </span>
        <span className="code truncate">
          <Visible>{`${method} ${name}`}</Visible>
        </span>
        <span className="min-w-0 flex-1 truncate text-right text-xs text-muted" title={tap}>
          {formatClock(since).slice(0, 8)} · <Visible>{tap ?? t`Chat`}</Visible>
        </span>
      </p>
      {bytes > MAX_EDITED_BYTES && !isAnswering ? (
        <Hint>{t`At ${formatBytes(bytes)}, this message is too large to edit. History shows it.`}</Hint>
      ) : (
        <JsonEditor
          key={String(isAnswering)}
          label={isAnswering ? t`Answer as JSON` : t`Held message as JSON`}
          text={text}
          onChange={(typed) => {
            change(isAnswering ? { answer: typed } : { edit: typed });
          }}
        />
      )}
      <div className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 border-t px-3 py-1.5">
        <Button look="primary" disabled={isSent || fault !== undefined} onClick={send}>
          {isAnswering ? t`Send answer` : isEdited ? t`Pass edited` : tAs('let through')`Pass`}
        </Button>
        {isAnswering ? (
          draftButton(t`Back to the message`, { answer: undefined })
        ) : (
          <>
            {draftButton(t`Answer with a result`, { answer: SAMPLE_RESULT })}
            {draftButton(t`Answer with an error`, { answer: SAMPLE_ERROR })}
            <Button
              disabled={isSent}
              title={t`The client gets no answer, and waits until its own timeout`}
              onClick={() => {
                decide({ action: 'dropped' });
              }}
            >
              {t`Drop`}
            </Button>
            {isEdited && draftButton(t`Undo edits`, { edit: undefined })}
          </>
        )}
        {isAnswering && <AnswerAdvice body={answer} />}
        <FaultLine fault={fault} />
      </div>
    </div>
  );
}
