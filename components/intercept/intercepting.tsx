import { CirclePause } from 'lucide-react';
import type { ReactElement } from 'react';
import { useBridge } from '@/components/state/bridge';
import { useIsProxyReachable } from '@/components/state/connections';
import { Button } from '@/components/ui/button';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { onDemand } from '@/components/ui/lazy-view';
import { t } from '@/lib/i18n/text';
import { openBreakpoints, useIsDialogOpen } from './dialog-state';

const InterceptBar = onDemand(async () => (await import('./intercept-bar')).InterceptBar);
const BreakpointsDialog = onDemand(
  async () => (await import('./breakpoints-dialog')).BreakpointsDialog,
);

export function BreakpointsButton(): ReactElement {
  const isLost = !useIsProxyReachable();
  return (
    <Button
      aria-label={t`Breakpoints`}
      title={t`Breakpoints: pause and change the calls of a host, or of Chat`}
      disabled={isLost}
      onClick={openBreakpoints}
    >
      <CirclePause size={14} />
    </Button>
  );
}

/** It is above every panel, so that a rule that is on, or a held message, cannot be overlooked. */
export function Intercepting(): ReactElement {
  const state = useBridge(({ intercept }) => intercept);
  const isOpen = useIsDialogOpen();
  const isActive = state && (state.held.length > 0 || state.rules.some(({ isOn }) => isOn));
  return (
    <ErrorBoundary>
      {isActive && <InterceptBar state={state} />}
      {isOpen && <BreakpointsDialog state={state} />}
    </ErrorBoundary>
  );
}
