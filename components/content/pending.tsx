import type { ReactElement, ReactNode } from 'react';
import { useBridge } from '@/components/state/bridge';
import { Hint } from '@/components/ui/hint';

/** Fills a pane whose content is on its way, for as long as it can still come. */
export function Pending({ children }: { children: ReactNode }): ReactElement {
  const isLost = useBridge(({ link }) => link === 'lost');
  return <Hint>{isLost ? 'This can be shown once mcp-inspect is running again.' : children}</Hint>;
}
