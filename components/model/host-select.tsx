import type { ReactElement } from 'react';
import { storeText, useStoredText } from '@/components/state/stored-text';
import { HOST_PROFILES } from '@/lib/host-profiles';
import type { HostProfile } from '@/lib/host-profiles/profile';
import { localize, t } from '@/lib/i18n/text';

const HOST_KEY = 'mcp-inspect.imitated-host';

/** The host that Model view, Chat and Evals imitate, if any. */
export function useImitatedHost(): HostProfile | undefined {
  const chosen = useStoredText(HOST_KEY);
  return HOST_PROFILES.find(({ id }) => id === chosen);
}

export function HostSelect(): ReactElement {
  const host = useImitatedHost();
  return (
    <select
      aria-label={t`Host to imitate`}
      title={localize(host?.leavesOut) ?? t`Give the model tools and results as a real host does`}
      className="control min-h-6 w-auto px-1.5 py-0 text-xs"
      value={host?.id ?? ''}
      onChange={({ target }) => {
        storeText(HOST_KEY, target.value);
      }}
    >
      <option value="">{t`No host`}</option>
      {HOST_PROFILES.map(({ id, name, version }) => (
        <option key={id} value={id}>{t`As ${name} ${version}`}</option>
      ))}
    </select>
  );
}
