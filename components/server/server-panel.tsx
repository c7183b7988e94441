import type { ReactElement } from 'react';
import { isReadOnly } from '@/components/content/read-only';
import { goTo } from '@/components/state/route';
import { useServerInfo } from '@/components/state/server-info';
import { Button } from '@/components/ui/button';
import { Description } from '@/components/ui/description';
import { ExternalLink } from '@/components/ui/external-link';
import { Facts } from '@/components/ui/facts';
import { JsonTree } from '@/components/ui/json-tree';
import { SplitView } from '@/components/ui/split-view';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { stringAt } from '@/lib/json/value';
import { describeTarget } from '@/lib/target/target';
import { CopyConfig } from './copy-config';

export function ServerPanel({ connection }: { connection: ConnectionState }): ReactElement | null {
  const { id, handshake, spec, tracePath, recording } = connection;
  const info = useServerInfo(connection);
  if (!info || !handshake) return null;
  const { identity, capabilities, instructions } = info;
  const website = stringAt(identity, 'websiteUrl');
  return (
    <SplitView id="server" size="58%">
      <div tabIndex={0} className="space-y-4 overflow-auto p-3.5">
        <div className="flex flex-wrap items-start justify-between gap-3">
          <h2 className="text-[15px] font-semibold wrap-anywhere">
            <Visible>
              {stringAt(identity, 'title') ?? handshake.serverName ?? t`The server gave no name`}
            </Visible>
          </h2>
          {!isReadOnly(connection) && (
            <div className="flex gap-2">
              <CopyConfig connection={id} host={spec.origin?.host} />
              <Button
                onClick={() => {
                  goTo({ form: 'edit' });
                }}
              >
                {t`Edit or save…`}
              </Button>
            </div>
          )}
        </div>
        <Facts
          facts={[
            [t`Name`, handshake.serverName],
            [t`Version`, handshake.serverVersion],
            [t`Description`, stringAt(identity, 'description')],
            [
              t`Website`,
              website && (
                <ExternalLink key="website" href={website}>
                  {website}
                </ExternalLink>
              ),
            ],
            [t`Protocol`, handshake.protocolVersion],
            [
              t`Transport`,
              { stdio: 'stdio', http: 'Streamable HTTP', sse: 'HTTP+SSE' }[handshake.transport],
            ],
            [t`Host`, recording?.host],
            [t`Target`, describeTarget(spec.target)],
            [t`Trace`, tracePath],
          ]}
        />
        <div className="space-y-1">
          <h3 className="font-semibold">{t`Instructions`}</h3>
          {instructions ? (
            <Description text={instructions} />
          ) : (
            <p className="text-muted">{t`The server gives none.`}</p>
          )}
        </div>
      </div>
      <>
        <h3 className="px-3.5 pt-3.5 font-semibold">{t`Capabilities`}</h3>
        <JsonTree label={t`Capabilities`} value={capabilities} />
      </>
    </SplitView>
  );
}
