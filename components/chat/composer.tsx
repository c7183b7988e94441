import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import { useState, type ReactElement, type RefObject } from 'react';
import { MessageBox } from '@/components/conversation/message-box';
import { useBridge } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { onDemand } from '@/components/ui/lazy-view';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { useAttachments, useMessageText } from './drafts';
import type { ChatActions } from './use-chat';

const InsertDialog = onDemand(async () => (await import('./insert-dialog')).InsertDialog);

interface Props {
  box: RefObject<HTMLTextAreaElement | null>;
  connection: ConnectionState;
  /** The ids of the servers that are switched on. */
  servers: string[];
  /** Undefined while there is no model. */
  say: ChatActions['say'] | undefined;
  /** Set while the model is working. */
  stop: (() => void) | undefined;
}

export function Composer({ box, connection, servers, say, stop }: Props): ReactElement {
  const [text, changeText] = useMessageText(connection);
  const [attachments, changeAttachments] = useAttachments(connection);
  const [isInserting, setInserting] = useState(false);
  const sources = useBridge(({ connections }) => connections).filter(
    ({ id, lists: { prompts, resources, templates } }) =>
      servers.includes(id) && prompts.count + resources.count + templates.count > 0,
  );
  const sending = useMutation({
    async mutationFn() {
      const inserted = attachments.flatMap(({ parts }) => parts);
      if (!(await say?.([...inserted, { type: 'text', text }]))) return;
      // What was typed while the message was on its way is kept.
      changeText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
      changeAttachments(() => []);
    },
  });
  const labels = attachments.map(({ label, isFromView }) => (isFromView ? localize(label) : label));
  const canSend = say !== undefined && !stop && text.trim() !== '' && !sending.isPending;
  const send = (): void => {
    if (canSend) sending.mutate();
    box.current?.focus();
  };

  return (
    <div className="shrink-0 border-t">
      <div className="mx-auto max-w-4xl space-y-1.5 px-3.5 py-2">
        <ul aria-label={t`Inserted`} className="flex flex-wrap gap-1.5 empty:hidden">
          {labels.map((label, index) => (
            <li
              key={index}
              className="code flex max-w-72 items-center gap-1 rounded bg-chip px-1.5"
            >
              <span className="truncate">
                <Visible>{label}</Visible>
              </span>
              <Button
                look="quiet"
                aria-label={t`Remove ${label}`}
                onClick={() => {
                  changeAttachments((all) => all.toSpliced(index, 1));
                }}
              >
                <X size={12} />
              </Button>
            </li>
          ))}
        </ul>
        <div className="flex items-end gap-2">
          <MessageBox
            ref={box}
            aria-label={t`Chat message`}
            placeholder={t`Ask what a user would ask. Shift+Enter starts a line.`}
            value={text}
            onChange={(typed) => {
              changeText(() => typed);
            }}
            onSubmit={send}
          />
          {sources.length > 0 && (
            <Button
              title={t`Insert a prompt or a resource`}
              onClick={() => {
                setInserting(true);
              }}
            >
              {t`Insert…`}
            </Button>
          )}
          {stop && <Button onClick={stop}>{t`Stop`}</Button>}
          <Button look="primary" disabled={!canSend} onClick={send}>
            {t`Send`}
          </Button>
        </div>
      </div>
      {isInserting && (
        <InsertDialog
          sources={sources}
          onClose={(insertion) => {
            setInserting(false);
            if (!insertion) return;
            changeText((now) => [now, insertion.text].filter(Boolean).join('\n\n'));
            if (insertion.parts.length > 0)
              changeAttachments((all) => [
                ...all,
                { label: insertion.label, parts: insertion.parts },
              ]);
            requestAnimationFrame(() => box.current?.focus());
          }}
        />
      )}
    </div>
  );
}
