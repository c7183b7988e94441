import type { ReactElement, ReactNode } from 'react';
import { useIsProxyReachable } from '@/components/state/connections';
import { Hint } from '@/components/ui/hint';
import { t } from '@/lib/i18n/text';

/** A loading message, replaced by an explanation while the proxy is unreachable. */
export function Pending({ children }: { children: ReactNode }): ReactElement {
  const isLost = !useIsProxyReachable();
  return <Hint>{isLost ? t`This can be shown once mcp-inspect is running again.` : children}</Hint>;
}
