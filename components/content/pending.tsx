import type { ReactElement, ReactNode } from 'react';
import { useBridge } from '@/components/state/bridge';
import { Hint } from '@/components/ui/hint';
import { t } from '@/lib/i18n/text';

/** A loading message, replaced by an explanation while the proxy is unreachable. */
export function Pending({ children }: { children: ReactNode }): ReactElement {
  const isLost = useBridge(({ link }) => link === 'lost');
  return <Hint>{isLost ? t`This can be shown once mcp-inspect is running again.` : children}</Hint>;
}
