import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import type { ProposedCall } from '@/lib/evals/from-chat';
import { t } from '@/lib/i18n/text';

interface Props {
  calls: ProposedCall[];
  /** The names of the server's tools. */
  tools: string[];
  onChange: (calls: ProposedCall[]) => void;
}

export function ExpectedCalls({ calls, tools, onChange }: Props): ReactElement {
  const [firstTool] = tools;
  return (
    <fieldset className="min-w-0 space-y-1.5">
      <legend className="text-xs text-muted">
        {calls.length > 0
          ? t`The model must make these calls. Remove the arguments that may differ.`
          : t`The model must call no tool.`}
      </legend>
      {calls.map((call, index) => (
        <div key={index} className="grid grid-cols-[2fr_3fr_auto] items-center gap-2">
          <select
            aria-label={t`Tool ${index + 1}`}
            className="control code"
            value={call.tool}
            onChange={({ target }) => {
              // One tool's arguments mean nothing to another.
              onChange(calls.with(index, { ...call, tool: target.value, arguments: '{}' }));
            }}
          >
            {[...new Set([...tools, call.tool])].map((name) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </select>
          <input
            aria-label={t`Arguments ${index + 1}`}
            className="control code"
            spellCheck={false}
            value={call.arguments}
            onChange={({ target }) => {
              onChange(calls.with(index, { ...call, arguments: target.value }));
            }}
          />
          <Button
            look="quiet"
            aria-label={t`Remove call ${index + 1}`}
            onClick={() => {
              onChange(calls.toSpliced(index, 1));
            }}
          >
            {t`Remove`}
          </Button>
        </div>
      ))}
      {firstTool !== undefined && (
        <Button
          look="small"
          onClick={() => {
            onChange([
              ...calls,
              { tool: firstTool, arguments: '{}', step: calls.at(-1)?.step ?? 0 },
            ]);
          }}
        >
          {t`Add a call`}
        </Button>
      )}
    </fieldset>
  );
}
