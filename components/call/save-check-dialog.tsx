import { useMemo, useState, type ReactElement } from 'react';
import { editCheck, useChecks } from '@/components/state/checks';
import { useEvent } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Labelled } from '@/components/ui/labelled';
import { Modal } from '@/components/ui/modal';
import { checkFromCall, suggestCheckName } from '@/lib/checks/from-call';
import { assertableParts } from '@/lib/checks/parts';
import { messageOf } from '@/lib/errors';
import { stringifyJson } from '@/lib/json/text';
import type { JsonObject } from '@/lib/json/value';
import { messagesIn } from '@/lib/protocol/message';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { CallState } from '@/lib/session/state';
import { excerpt } from '@/lib/text/plain';

const VALUE_LENGTH = 200;

interface Props {
  connection: string;
  call: CallState;
  /** Receives the check's name if the check was saved. */
  onClose: (name?: string) => void;
}

export default function SaveCheckDialog({
  connection,
  call: { first, last },
  onClose,
}: Props): ReactElement | null {
  const sent = useEvent(connection, first.event).data;
  const answer = useEvent(connection, last.answer).data;
  const { id, method } = last;
  const request = useMemo(
    () => (sent?.kind === 'frame' ? messagesIn(sent.raw)[0] : undefined),
    [sent],
  );
  const outcome = useMemo(
    () => (answer?.kind === 'frame' ? outcomeIn(answer.raw, { id, method }) : undefined),
    [answer, id, method],
  );
  if (!request || !outcome) return null;
  return (
    <Modal
      label="Save as check"
      onClose={() => {
        onClose();
      }}
    >
      <CheckForm request={request} outcome={outcome} onClose={onClose} />
    </Modal>
  );
}

function CheckForm({
  request,
  outcome,
  onClose,
}: Pick<Props, 'onClose'> & { request: JsonObject; outcome: JsonObject }): ReactElement {
  const parts = useMemo(() => assertableParts(outcome), [outcome]);
  const [picked, setPicked] = useState(
    () => new Set(parts.filter(({ isSuggested }) => isSuggested)),
  );
  const [typed, setTyped] = useState({ name: suggestCheckName(request), contains: '', maxMs: '' });
  const [fault, setFault] = useState<string>();
  const [isSaving, setSaving] = useState(false);
  const path = useChecks()?.path;

  const save = async (): Promise<void> => {
    setSaving(true);
    try {
      const check = checkFromCall(request, outcome, {
        ...typed,
        parts: parts.filter((part) => picked.has(part)),
      });
      await editCheck({ check: stringifyJson(check) });
      onClose(typed.name.trim());
    } catch (error) {
      setFault(messageOf(error));
      setSaving(false);
    }
  };
  const textInput = (key: keyof typeof typed, label: string): ReactElement => (
    <Labelled label={label}>
      <input
        className="control"
        required={key === 'name'}
        value={typed[key]}
        onChange={({ target }) => {
          setTyped({ ...typed, [key]: target.value });
        }}
      />
    </Labelled>
  );

  return (
    <form
      className="space-y-3 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        void save();
      }}
    >
      <h2 className="text-[15px] font-bold">Save as check</h2>
      {textInput('name', 'Name')}
      <fieldset className="min-w-0">
        <legend className="flex w-full gap-3 pb-1 text-xs text-muted">
          <span className="mr-auto">
            Parts that must match. Leave out values that change, such as ids and times.
          </span>
          <Button
            look="quiet"
            onClick={() => {
              setPicked(new Set(picked.size > 0 ? [] : parts));
            }}
          >
            {picked.size > 0 ? 'Pick none' : 'Pick all'}
          </Button>
        </legend>
        <div className="max-h-[34vh] overflow-auto rounded-md border px-2.5 py-1">
          {parts.map((part, index) => (
            <Checkbox
              key={index}
              checked={picked.has(part)}
              onChange={(isPicked) => {
                setPicked(
                  new Set(parts.filter((other) => (other === part ? isPicked : picked.has(other)))),
                );
              }}
            >
              <span className="code max-w-[60%] shrink-0 truncate">
                {excerpt(part.path.slice(1).join('.'), VALUE_LENGTH)}
              </span>{' '}
              <span className="code truncate text-muted">
                {excerpt(stringifyJson(part.value), VALUE_LENGTH)}
              </span>
            </Checkbox>
          ))}
          {parts.length === 0 && (
            <p className="text-muted">No part of the result is short enough.</p>
          )}
        </div>
      </fieldset>
      <div className="flex gap-3">
        {textInput('contains', 'Its text contains (optional)')}
        {textInput('maxMs', 'It takes at most, in ms (optional)')}
      </div>
      {fault && (
        <Callout tone="bad" title="The check was not saved.">
          <p className="whitespace-pre-wrap">{fault}</p>
        </Callout>
      )}
      <div className="flex items-center gap-2">
        <Button look="primary" type="submit" disabled={isSaving}>
          Save
        </Button>
        <Button
          onClick={() => {
            onClose();
          }}
        >
          Close
        </Button>
        <span className="min-w-0 text-xs wrap-anywhere text-muted">{path}</span>
      </div>
    </form>
  );
}
