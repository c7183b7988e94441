import { useRef, useState, type ReactElement } from 'react';
import type { EditableEntries } from '@/components/state/project-file';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ControlEnterButton } from '@/components/ui/control-enter-button';
import { focusOnceShown } from '@/components/ui/focus';
import { JsonEditor } from '@/components/ui/json-editor';
import { useControlEnter } from '@/components/ui/shortcuts';
import { messageOf } from '@/lib/errors';
import { localize, t } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import { DELETED_SUFFIX, type FileEntry } from './file-entries';

interface Props {
  entry: FileEntry;
  file: EditableEntries;
  /** The editor's accessible name. */
  label: string;
  /** Undefined while the entry cannot be run, for example because the server is not connected. */
  run: (() => Promise<void>) | undefined;
}

/** Save, Delete and Discard each remove or disable their own button, which had the focus. */
function focusEntryList(): void {
  focusOnceShown('[data-stage]:not(:focus-within) [role=listbox]');
}

/** Edits one check or eval case as JSON, and saves it to its file. */
export function EntryEditor({ entry, file, label, run }: Props): ReactElement {
  const { kind, key, saved, draft, text } = entry;
  const [fault, setFault] = useState<string>();
  const isEditing = useRef(false);
  const act = async (action: (() => Promise<void>) | undefined): Promise<void> => {
    setFault(undefined);
    await action?.().catch((error: unknown) => {
      setFault(messageOf(error));
    });
  };
  // An edit that is under way must not be sent again.
  const once = (edit: () => Promise<void>) => (): void => {
    if (isEditing.current) return;
    isEditing.current = true;
    void act(edit).finally(() => (isEditing.current = false));
  };
  useControlEnter(() => void act(run));
  const save = (was: string | undefined) => async (): Promise<void> => {
    await file.edit({ was, text });
    file.setDraft(key, undefined);
    goTo({ item: stringAt(tryParseJson(text), 'name') }, { replace: true });
    focusEntryList();
  };
  // A deleted entry stays as a draft, so that saving it again undoes the deletion.
  const remove = async (): Promise<void> => {
    await file.edit({ was: saved });
    file.setDraft(key + DELETED_SUFFIX, { was: undefined, text });
    goTo({ item: key + DELETED_SUFFIX }, { replace: true });
    focusEntryList();
  };
  const hasConflict = draft?.was !== undefined && draft.was !== saved;

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <JsonEditor
        label={label}
        text={text}
        onChange={(typed) => {
          setFault(undefined);
          file.setDraft(
            key,
            typed === saved ? undefined : { was: draft ? draft.was : saved, text: typed },
          );
        }}
      />
      {hasConflict && (
        <Callout
          tone="warn"
          title={
            kind === 'check'
              ? t`This check has changed in the file since you began editing it.`
              : t`This case has changed in the file since you began editing it.`
          }
          className="m-2"
        >
          <p>
            {kind === 'check'
              ? t`Save your version as a new check, or discard it.`
              : t`Save your version as a new case, or discard it.`}
          </p>
        </Callout>
      )}
      {fault && (
        <Callout
          tone="bad"
          title={<span className="whitespace-pre-wrap">{localize(fault)}</span>}
          className="m-2"
        />
      )}
      <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 border-t px-3.5 py-1">
        <ControlEnterButton label={t`Run`} disabled={!run} onClick={() => void act(run)} />
        <Button disabled={!draft} onClick={once(save(hasConflict ? undefined : draft?.was))}>
          {hasConflict ? t`Save as new` : t`Save`}
        </Button>
        {/* The key keeps the focus from staying on Delete, where a second Enter would press it. */}
        {draft ? (
          <Button
            key="discard"
            look="quiet"
            className="ml-auto"
            onClick={() => {
              setFault(undefined);
              file.setDraft(key, undefined);
              focusEntryList();
            }}
          >
            {t`Discard`}
          </Button>
        ) : (
          <Button look="quiet" className="ml-auto" onClick={once(remove)}>
            {t`Delete`}
          </Button>
        )}
      </div>
    </div>
  );
}
