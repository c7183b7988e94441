import { useEffect, useState, type ReactElement } from 'react';
import { useIsProxyReachable } from '@/components/state/connections';
import { dispatch } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { Checkbox } from '@/components/ui/checkbox';
import { Modal } from '@/components/ui/modal';
import { rich } from '@/components/ui/rich';
import { Visible } from '@/components/ui/visible';
import type { InterceptState, ListedRule } from '@/lib/bridge/intercept-contract';
import { localize, t } from '@/lib/i18n/text';
import { closeBreakpoints } from './dialog-state';
import { describeRule } from './rule-draft';
import { RuleForm } from './rule-form';

export function BreakpointsDialog({ state }: { state: InterceptState | undefined }): ReactElement {
  const { rules = [], taps = [], fault } = state ?? {};
  const [editedId, edit] = useState<number>();
  const edited = rules.find(({ id }) => id === editedId);
  const isReachable = useIsProxyReachable();
  useEffect(() => {
    if (isReachable) dispatch('findTaps', {});
  }, [isReachable]);
  return (
    <Modal label={t`Breakpoints`} onClose={closeBreakpoints}>
      <div className="space-y-1.5 border-b px-3.5 py-2.5">
        <h2 className="font-semibold">{t`Breakpoints`}</h2>
        <p className="text-muted">
          {rich`Rules apply to Chat’s calls, and to each tap that has ${(<code className="code">--intercept</code>)}, for as long as this page is open.`}
        </p>
        {fault ? <Callout tone="warn" title={localize(fault)} /> : <Taps taps={taps} />}
      </div>
      <RuleForm
        key={edited?.id}
        rule={edited}
        onDone={() => {
          edit(undefined);
        }}
      />
      {rules.length > 0 && (
        <ul aria-label={t`Rules`} className="border-t px-3.5 py-1.5">
          {rules.map((rule) => (
            <RuleItem key={rule.id} rule={rule} onEdit={edit} />
          ))}
        </ul>
      )}
      <div className="flex items-center justify-between border-t px-3.5 py-2">
        <span className="text-xs text-muted">
          {rules.length > 1 && t`The topmost rule that matches a message applies.`}
        </span>
        <Button onClick={closeBreakpoints}>{t`Close`}</Button>
      </div>
    </Modal>
  );
}

function Taps({ taps }: { taps: string[] }): ReactElement {
  if (taps.length === 0)
    return (
      <p className="text-muted">
        {rich`No tap is connected. In the host’s config, put ${(<code className="code">mcp-inspect tap --intercept --</code>)} before the server’s command.`}
      </p>
    );
  return (
    <ul aria-label={t`Connected taps`} className="max-h-20 overflow-auto">
      {taps.map((tap, index) => (
        <li key={index} className="code truncate" title={tap}>
          <span className="text-good">●</span> <Visible>{tap}</Visible>
        </li>
      ))}
    </ul>
  );
}

function RuleItem({
  rule,
  onEdit,
}: {
  rule: ListedRule;
  onEdit: (id: number) => void;
}): ReactElement {
  const { id, isOn, filter } = rule;
  return (
    <li className="flex items-center gap-2">
      <span className="shrink-0">
        <Checkbox
          checked={isOn}
          onChange={(checked) => {
            dispatch('switchInterceptRule', { id, isOn: checked });
          }}
        >
          {describeRule(rule)}
        </Checkbox>
      </span>
      <span className="code min-w-0 flex-1 truncate text-muted" title={filter}>
        <Visible>{filter.trim() || t`all`}</Visible>
      </span>
      <Button
        look="small"
        onClick={() => {
          onEdit(id);
        }}
      >
        {t`Edit`}
      </Button>
      <Button
        look="small"
        onClick={() => {
          dispatch('removeInterceptRule', { id });
        }}
      >
        {t`Remove`}
      </Button>
    </li>
  );
}
