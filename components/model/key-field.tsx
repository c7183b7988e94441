import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ask } from '@/components/state/bridge';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { FaultLine } from '@/components/ui/fault-line';
import { Labelled } from '@/components/ui/labelled';
import type { KeyState } from '@/lib/bridge/model-contract';
import { t, tAs } from '@/lib/i18n/text';
import { providerAt } from '@/lib/model/providers';
import { isLoopbackHost } from '@/lib/target/loopback';
import { joinedByOr } from '@/lib/text/conjunctions';

export const NO_KEY = { key: '', isStored: false };

interface Props {
  baseUrl: string | undefined;
  state: KeyState | undefined;
  typed: typeof NO_KEY;
  onChange: (typed: typeof NO_KEY) => void;
}

/** Takes a key, and says which key the address has now. That key itself is never in the page. */
export function KeyField({ baseUrl, state, typed, onChange }: Props): ReactElement {
  const action = useMutation({
    mutationFn: (operation: 'forgetModelKey' | 'assignKeyVariable') =>
      ask(operation, { baseUrl: baseUrl ?? '' }),
  });
  const url = baseUrl === undefined ? undefined : new URL(baseUrl);
  const isExposed = url?.protocol === 'http:' && !isLoopbackHost(url.hostname);
  const fault = action.error?.message ?? state?.fault;
  return (
    <div>
      <div className="flex items-end gap-3">
        <Labelled label={tAs('an API’s key')`Key`}>
          <input
            type="password"
            // With "off", a browser may fill in a password that it saved for localhost.
            autoComplete="new-password"
            className="control code w-full"
            placeholder={state?.from === undefined ? '' : t`Leave empty to keep it`}
            value={typed.key}
            onChange={({ target }) => {
              onChange({ ...typed, key: target.value });
            }}
          />
        </Labelled>
        {typed.key && (
          <Checkbox
            checked={typed.isStored}
            onChange={(isStored) => {
              onChange({ ...typed, isStored });
            }}
          >
            {t`Store on this machine`}
          </Checkbox>
        )}
      </div>
      <p className="mt-1 min-h-4 space-x-2 text-xs text-muted wrap-anywhere">
        {url && state && <span>{typed.key ? fateOf(url, typed) : sourceOf(url, state)}</span>}
        {isExposed && <span className="text-warn">{t`This address is not encrypted.`}</span>}
        {state?.kept && !typed.key && (
          <Button look="link" onClick={action.mutate.bind(null, 'forgetModelKey', {})}>
            {state.kept === 'stored' ? t`Forget the stored key` : t`Forget the key`}
          </Button>
        )}
        {state?.canAssignVariable && state.from === undefined && !typed.key && (
          <Button look="link" onClick={action.mutate.bind(null, 'assignKeyVariable', {})}>
            {t`Use MCP_INSPECT_API_KEY here`}
          </Button>
        )}
      </p>
      <FaultLine fault={fault} />
    </div>
  );
}

function fateOf({ host }: URL, { isStored }: typeof NO_KEY): string {
  return isStored
    ? t`It goes only to ${host}, and is stored unencrypted in credentials.json.`
    : t`It goes only to ${host}, and is kept until mcp-inspect ends.`;
}

function sourceOf({ href }: URL, { from }: KeyState): string {
  if (from !== undefined) return t`Using the key from ${from}.`;
  const provider = providerAt(href);
  if (!provider) return t`No key is set. Leave it empty if the address needs none.`;
  if (provider.isLocal) return t`${provider.title} needs no key.`;
  return t`Paste a key, or start mcp-inspect with ${joinedByOr(provider.variables)} set.`;
}
