'use client';

import { QueryClientProvider } from '@tanstack/react-query';
import { useEffect, type ReactElement } from 'react';
import { Intercepting } from '@/components/intercept/intercepting';
import { openBridge, useBridge } from '@/components/state/bridge';
import { followOtherTabs } from '@/components/state/drafts';
import { keepServerInAddress } from '@/components/state/ended-session';
import { followLanguage, useLanguage } from '@/components/state/language';
import { followAddress, routeStore, useRoute } from '@/components/state/route';
import { queryClient } from '@/components/state/query-client';
import { itemsQuery } from '@/components/state/trace-queries';
import { useTraceDrop } from '@/components/traces/use-trace-drop';
import { ignoreSecondClicks } from '@/components/ui/double-clicks';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { Hint } from '@/components/ui/hint';
import { ignoreComposingKeys } from '@/components/ui/input-method';
import { lazyView, preloadViews } from '@/components/ui/lazy-view';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { EndedSessionNotice } from './ended-session-notice';
import { LanguageOffer } from './language-menu';
import { Notices } from './notices';
import { TokenPage } from './token-page';
import { TopBar } from './top-bar';
import { showsForm, Workbench } from './workbench';

const StartPage = lazyView(async () => (await import('./start-page')).StartPage);

export function Inspector(): ReactElement {
  useEffect(followAddress, []);
  useEffect(keepServerInAddress, []);
  useEffect(followLanguage, []);
  useEffect(() => useBridge.subscribe(prefetchTools), []);
  // This comes after the bridge's listeners, because it delivers the early socket's messages.
  useEffect(openBridge, []);
  useEffect(followOtherTabs, []);
  useEffect(ignoreSecondClicks, []);
  useEffect(ignoreComposingKeys, []);
  useEffect(preloadViews, []);
  useTraceDrop();
  const language = useLanguage();
  return (
    <QueryClientProvider client={queryClient}>
      <div className="flex h-full flex-col">{language && <Screen />}</div>
    </QueryClientProvider>
  );
}

/** Asks for the tools before the panel that shows them is rendered, so that the reply comes meanwhile. */
function prefetchTools(): void {
  const { server, panel } = routeStore.getState();
  const shown = useBridge.getState().connections.find(({ id }) => id === server);
  if (!shown || panel !== undefined) return;
  // If this fails, the panel asks again.
  queryClient.query(itemsQuery(shown.id, 'tools', shown.lists.tools.pages)).catch(() => undefined);
}

function Screen(): ReactElement {
  const { link, connections } = useBridge();
  const route = useRoute();
  if (link === 'opening') return <Hint>{t`Opening mcp-inspect…`}</Hint>;
  if (link === 'locked')
    return (
      <>
        <LanguageOffer />
        <TokenPage />
      </>
    );

  const known =
    route.form === 'new'
      ? undefined
      : (connections.find(({ id }) => id === route.server) ?? connections[0]);
  // If the proxy is unreachable, its last reported status is stale, so show Disconnected.
  const connection: ConnectionState | undefined =
    known && link === 'lost' ? { ...known, status: 'Disconnected' } : known;
  return (
    <>
      <TopBar
        connection={connection}
        connections={connections}
        hasForm={!connection || showsForm(connection, route)}
      />
      <Notices isLost={link === 'lost'} />
      <LanguageOffer />
      <EndedSessionNotice />
      <Intercepting />
      <main className="flex min-h-0 flex-1 flex-col">
        {connection ? (
          <Workbench key={connection.id} connection={connection} />
        ) : (
          <ErrorBoundary>
            <StartPage />
          </ErrorBoundary>
        )}
      </main>
    </>
  );
}
