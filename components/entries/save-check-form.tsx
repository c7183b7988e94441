import { useMemo, useState, type ReactElement } from 'react';
import { checksFile } from '@/components/state/checks';
import { Labelled } from '@/components/ui/labelled';
import type { ChecksListing } from '@/lib/bridge/state';
import { checkFromCall, suggestCheckName, suggestContains } from '@/lib/checks/from-call';
import { freeName } from '@/lib/checks/names';
import { assertableParts, holdsValue, keepableParts, labelOfPart } from '@/lib/checks/parts';
import { t } from '@/lib/i18n/text';
import { stringifyJson } from '@/lib/json/text';
import { at, objectAt, stringAt, type Json, type JsonObject } from '@/lib/json/value';
import { KeepFields, UseFields, type Kept } from './kept-value-fields';
import { PickList } from './pick-list';
import { SaveEntryForm } from './save-entry-form';

interface Props {
  request: JsonObject;
  outcome: JsonObject;
  /** What the server was answered during the call. */
  answers: Json[];
  listing: ChecksListing;
  /** Receives the check's name if the check was saved. */
  onClose: (name?: string) => void;
}

export function SaveCheckForm({
  request,
  outcome,
  answers,
  listing,
  onClose,
}: Props): ReactElement {
  const found = useMemo(() => assertableParts(outcome), [outcome]);
  const keepable = useMemo(() => keepableParts(found.parts), [found]);
  const [parts, setParts] = useState(() => found.parts.filter(({ isSuggested }) => isSuggested));
  const [pickedAnswers, setPickedAnswers] = useState(answers);
  const [keep, setKeep] = useState<Kept>();
  const [use, setUse] = useState<Record<string, string>>({});
  const [typed, setTyped] = useState(() => ({
    name: freeName(
      suggestCheckName(request),
      listing.checks.map(({ name }) => name),
    ),
    contains: suggestContains(outcome, found),
    maxMs: '',
  }));

  const save = async (): Promise<string> => {
    const choices = { ...typed, parts, answers: pickedAnswers, keep, use };
    await checksFile.edit({ text: stringifyJson(checkFromCall(request, outcome, choices)) });
    return typed.name.trim();
  };
  // A value that is handed from check to check differs in each run, so it cannot be expected.
  const stopExpecting = (value: Json | undefined): void => {
    if (value !== undefined) setParts(parts.filter((part) => !holdsValue(part, value)));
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
    <SaveEntryForm noun="check" path={listing.path} save={save} onClose={onClose}>
      {textInput('name', t`Name`)}
      {found.parts.length > 0 && (
        <PickList
          legend={t`Parts that must match. Leave out values that change, such as ids and times.`}
          items={found.parts}
          picked={parts}
          describe={(part) => [labelOfPart(part), part.value]}
          onChange={setParts}
          hasToggle
        />
      )}
      {found.isIncomplete && (
        <p className="text-warn">
          {t`The result is too long to be listed whole. What is not listed is checked only by the text below.`}
        </p>
      )}
      <div className="flex gap-3">
        {textInput('contains', t`Its text contains (optional)`)}
        {textInput('maxMs', t`It takes at most, in ms (optional)`)}
      </div>
      {answers.length > 0 && (
        <PickList
          legend={t`Your answers to the server, which the check gives again. Keep secrets out of them.`}
          items={answers}
          picked={pickedAnswers}
          describe={(answer) => [
            stringAt(answer, 'method') ?? '',
            at(answer, 'result') ?? t`rejected`,
          ]}
          onChange={setPickedAnswers}
        />
      )}
      {listing.kept.length > 0 && (
        <UseFields
          args={objectAt(request, 'params', 'arguments') ?? {}}
          names={listing.kept}
          use={use}
          onChange={(changed, replaced) => {
            setUse(changed);
            stopExpecting(replaced);
          }}
        />
      )}
      <KeepFields
        parts={keepable}
        kept={keep}
        onChange={(changed) => {
          setKeep(changed);
          if (changed?.path !== keep?.path) stopExpecting(changed?.value);
        }}
      />
      {parts.length === 0 && typed.contains === '' && (
        <p className="text-warn">
          {t`Nothing is picked, so the check tests only whether the call succeeds, and not what it returns.`}
        </p>
      )}
    </SaveEntryForm>
  );
}
