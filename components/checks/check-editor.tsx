import { useRef, useState, type ReactElement } from 'react';
import { editCheck, setCheckDraft } from '@/components/state/checks';
import { goTo } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { ControlEnterButton } from '@/components/ui/control-enter-button';
import { JsonEditor } from '@/components/ui/json-editor';
import { useControlEnter } from '@/components/ui/shortcuts';
import { messageOf } from '@/lib/errors';
import { tryParseJson } from '@/lib/json/text';
import { stringAt } from '@/lib/json/value';
import type { CheckEntry } from './entries';

interface Props {
  entry: CheckEntry;
  /** Undefined while the server is not connected, or checks are running. */
  run: (() => Promise<void>) | undefined;
}

export function CheckEditor({ entry: { key, saved, draft, text }, run }: Props): ReactElement {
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
    await editCheck({ was, check: text });
    setCheckDraft(key, undefined);
    goTo({ item: stringAt(tryParseJson(text), 'name') }, { replace: true });
  };
  // A deleted check stays as a draft, so that saving it again undoes the deletion.
  const remove = async (): Promise<void> => {
    await editCheck({ was: saved });
    setCheckDraft(`${key} (deleted)`, { was: undefined, text });
    goTo({ item: `${key} (deleted)` }, { replace: true });
  };
  const hasConflict = draft?.was !== undefined && draft.was !== saved;

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <JsonEditor
        label="Check as JSON"
        text={text}
        onChange={(typed) => {
          setCheckDraft(
            key,
            typed === saved ? undefined : { was: draft ? draft.was : saved, text: typed },
          );
        }}
      />
      {hasConflict && (
        <Callout
          tone="warn"
          title="This check has changed in the file since you began editing it."
          className="m-2"
        >
          <p>Save your version as a new check, or discard it.</p>
        </Callout>
      )}
      {fault && (
        <Callout
          tone="bad"
          title={<span className="whitespace-pre-wrap">{fault}</span>}
          className="m-2"
        />
      )}
      <div className="flex min-h-12 shrink-0 flex-wrap items-center gap-x-2 border-t px-3.5 py-1">
        <ControlEnterButton label="Run" disabled={!run} onClick={() => void act(run)} />
        <Button disabled={!draft} onClick={once(save(hasConflict ? undefined : draft?.was))}>
          {hasConflict ? 'Save as new' : 'Save'}
        </Button>
        {draft ? (
          <Button
            look="quiet"
            className="ml-auto"
            onClick={() => {
              setCheckDraft(key, undefined);
            }}
          >
            Discard
          </Button>
        ) : (
          <Button look="quiet" className="ml-auto" onClick={once(remove)}>
            Delete
          </Button>
        )}
      </div>
    </div>
  );
}
