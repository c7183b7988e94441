import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { FaultLine } from '@/components/ui/fault-line';
import { JsonEditor } from '@/components/ui/json-editor';
import type { ChatCall } from '@/lib/chat/state';
import { t } from '@/lib/i18n/text';
import { readObjectText } from '@/lib/json/object-text';
import { stringifyJson } from '@/lib/json/text';
import { argumentsOf } from '@/lib/model/writing';
import type { CallDecision } from './controls';

interface Props {
  call: ChatCall;
  decide: (decision: CallDecision) => void;
}

export function CallApproval({ call, decide }: Props): ReactElement {
  const [isForGood, setForGood] = useState(false);
  const [edited, setEdited] = useState<string>();
  const written = (): string => stringifyJson(argumentsOf(call) ?? {}, 2);
  const fault = edited === undefined ? undefined : readObjectText(edited).fault;
  const allow = (): void => {
    if (edited === undefined) decide(isForGood ? 'always' : 'allow');
    else decide(edited === written() ? 'allow' : { edited });
  };
  return (
    <div className="space-y-1.5">
      {edited !== undefined && (
        <div className="flex h-40 flex-col overflow-hidden rounded-md border">
          <JsonEditor label={t`Edited arguments`} text={edited} onChange={setEdited} />
        </div>
      )}
      <FaultLine fault={fault} />
      <div className="flex flex-wrap items-center gap-x-2">
        <Button look="primary" disabled={fault !== undefined} onClick={allow}>
          {t`Allow`}
        </Button>
        <Button
          onClick={() => {
            setEdited(edited === undefined ? written() : undefined);
          }}
        >
          {edited === undefined ? t`Edit` : t`Discard changes`}
        </Button>
        <Button
          onClick={() => {
            decide('deny');
          }}
        >
          {t`Deny`}
        </Button>
        {edited === undefined && (
          <Checkbox checked={isForGood} onChange={setForGood}>
            {t`Don’t ask again for this tool`}
          </Checkbox>
        )}
      </div>
    </div>
  );
}
