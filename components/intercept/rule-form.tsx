import { useState, type ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { JsonEditor } from '@/components/ui/json-editor';
import { Labelled } from '@/components/ui/labelled';
import type { ListedRule } from '@/lib/bridge/intercept-contract';
import { messageOf } from '@/lib/errors';
import { AnswerAdvice } from './answer-advice';
import { CHOICES, draftOf, ruleOf, type RuleDraft } from './rule-draft';

interface Props {
  /** The rule to change. Without it, the form adds one. */
  rule: ListedRule | undefined;
  onDone: () => void;
}

export function RuleForm({ rule, onDone }: Props): ReactElement {
  const [draft, setDraft] = useState(() => draftOf(rule));
  const [fault, setFault] = useState<string>();
  const { filter, side, choice, seconds } = draft;
  const change = (changed: Partial<RuleDraft>): void => {
    setDraft({ ...draft, ...changed });
    setFault(undefined);
  };
  const save = async (): Promise<void> => {
    await ask('saveInterceptRule', { id: rule?.id, rule: ruleOf(draft) });
    onDone();
  };
  return (
    <form
      className="space-y-2 px-3.5 py-2.5"
      onSubmit={(event) => {
        event.preventDefault();
        save().catch((error: unknown) => {
          setFault(messageOf(error));
        });
      }}
    >
      <Labelled label="Filter, as in History: method:, name:, id:, size:, text, and status: for a response">
        <input
          className="control code"
          spellCheck={false}
          placeholder="Every message"
          value={filter}
          onChange={({ target }) => {
            change({ filter: target.value });
          }}
        />
      </Labelled>
      <div className="flex items-end gap-2">
        <Labelled label="Applies to">
          <select
            className="control"
            value={side}
            onChange={({ target }) => {
              change({ side: target.value as RuleDraft['side'] });
            }}
          >
            <option value="request">The request</option>
            <option value="response">The response</option>
          </select>
        </Labelled>
        <Labelled label="Action">
          <select
            className="control"
            value={choice}
            onChange={({ target }) => {
              change({ choice: target.value as RuleDraft['choice'] });
            }}
          >
            {Object.entries(CHOICES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </Labelled>
        {choice === 'delay' && (
          <Labelled label="Seconds">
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
          {rule ? 'Save rule' : 'Add rule'}
        </Button>
        {rule && <Button onClick={onDone}>Cancel</Button>}
      </div>
      {(choice === 'error' || choice === 'result') && (
        <div className="flex h-44 flex-col overflow-hidden rounded-md border">
          <JsonEditor
            key={choice}
            label="The rule’s answer as JSON"
            text={draft[choice]}
            onChange={(text) => {
              change({ [choice]: text });
            }}
          />
        </div>
      )}
      {choice === 'result' && <AnswerAdvice body={draft.result} />}
      {fault && (
        <p role="alert" className="text-xs text-bad">
          {fault}
        </p>
      )}
    </form>
  );
}
