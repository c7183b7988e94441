import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { FaultLine } from '@/components/ui/fault-line';
import { JsonEditor } from '@/components/ui/json-editor';
import { Labelled } from '@/components/ui/labelled';
import type { ListedRule } from '@/lib/bridge/intercept-contract';
import { localize, t } from '@/lib/i18n/text';
import { AnswerAdvice } from './answer-advice';
import { CHOICES, draftOf, ruleOf, type RuleDraft } from './rule-draft';

interface Props {
  /** The rule to change. Without it, the form adds one. */
  rule: ListedRule | undefined;
  onDone: () => void;
}

export function RuleForm({ rule, onDone }: Props): ReactElement {
  const [draft, setDraft] = useState(() => draftOf(rule));
  const saving = useMutation({
    mutationFn: () => ask('saveInterceptRule', { id: rule?.id, rule: ruleOf(draft) }),
    onSuccess: onDone,
  });
  const { filter, side, choice, seconds } = draft;
  const change = (changed: Partial<RuleDraft>): void => {
    setDraft({ ...draft, ...changed });
    saving.reset();
  };

  return (
    <form
      className="space-y-2 px-3.5 py-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate();
      }}
    >
      <Labelled
        label={t`Filter, as in History: method:, name:, id:, size:, text, and status: for a response`}
      >
        <input
          className="control code"
          spellCheck={false}
          placeholder={t`Every message`}
          value={filter}
          onChange={({ target }) => {
            change({ filter: target.value });
          }}
        />
      </Labelled>
      <div className="flex items-end gap-2">
        <Labelled label={t`Applies to`}>
          <select
            className="control"
            value={side}
            onChange={({ target }) => {
              change({ side: target.value as RuleDraft['side'] });
            }}
          >
            <option value="request">{t`The request`}</option>
            <option value="response">{t`The response`}</option>
          </select>
        </Labelled>
        <Labelled label={t`Action`}>
          <select
            className="control"
            value={choice}
            onChange={({ target }) => {
              change({ choice: target.value as RuleDraft['choice'] });
            }}
          >
            {Object.entries(CHOICES).map(([value, label]) => (
              <option key={value} value={value}>
                {localize(label)}
              </option>
            ))}
          </select>
        </Labelled>
        {choice === 'delay' && (
          <Labelled label={t`Seconds`}>
            <input
              className="control"
              inputMode="decimal"
              value={seconds}
              onChange={({ target }) => {
                change({ seconds: target.value });
              }}
            />
          </Labelled>
        )}
        <Button type="submit" look="primary">
          {rule ? t`Save rule` : t`Add rule`}
        </Button>
        {rule && <Button onClick={onDone}>{t`Cancel`}</Button>}
      </div>
      {(choice === 'error' || choice === 'result') && (
        <div className="flex h-44 flex-col overflow-hidden rounded-md border">
          <JsonEditor
            key={choice}
            label={t`The rule’s answer as JSON`}
            text={draft[choice]}
            onChange={(text) => {
              change({ [choice]: text });
            }}
          />
        </div>
      )}
      {choice === 'result' && <AnswerAdvice body={draft.result} />}
      <FaultLine fault={saving.error?.message} />
    </form>
  );
}
