import { useMemo, type ReactElement } from 'react';
import { useImitatedHost } from '@/components/model/host-select';
import { useAllowedTools } from '@/components/state/conversation';
import { dispatch } from '@/components/state/notices';
import { nameOfServer } from '@/components/state/servers';
import { useItems } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Checkbox } from '@/components/ui/checkbox';
import { Paged } from '@/components/ui/paged';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { nameInHost } from '@/lib/chat/host-offer';
import { offerAs } from '@/lib/host-profiles/offer';
import { localize, t } from '@/lib/i18n/text';
import { noteOnLostName } from '@/lib/model/tool-names';
import { isVisibleTo } from '@/lib/protocol/apps';
import { formatCount } from '@/lib/text/units';
import { serverKey, type ChatSettings, type Stored } from './drafts';
import { isSwitchedOn } from './use-chat';

const TOOLS_PER_PAGE = 50;

/** The switches of one server and of each of its tools. */
export function ServerTools({
  server,
  settings: [settings, change],
}: {
  server: ConnectionState;
  settings: Stored<ChatSettings>;
}): ReactElement {
  const key = serverKey(server);
  const tools = useItems(server, 'tools');
  const host = useImitatedHost();
  const names = useMemo(
    () => [
      ...new Set(
        tools
          ?.filter(({ definition }) => host?.offersAppTools || isVisibleTo('model', definition))
          .map(({ address }) => address),
      ),
    ],
    [tools, host],
  );
  const whyLost = useMemo(() => {
    if (!host) return undefined;
    const name = nameInHost(host, server.spec, server.handshake?.serverName);
    const off = new Set(settings.toolsOff[key]);
    const on = (tools ?? []).flatMap(({ address, definition }) =>
      off.has(address) ? [] : [definition],
    );
    const { lost } = offerAs(host, [{ name, instructions: undefined, tools: on }]);
    return new Map(lost.map((tool) => [tool.name, tool.why]));
  }, [host, server.spec, server.handshake?.serverName, settings.toolsOff, key, tools]);
  const allowed = useAllowedTools(server.id);
  const off = new Set(settings.toolsOff[key]);
  const onCount = names.filter((name) => !off.has(name)).length;
  const isOn = isSwitchedOn(server, settings);
  const setToolsOff = (toolsOff: string[]): void => {
    change((all) => ({ ...all, toolsOff: { ...all.toolsOff, [key]: toolsOff } }));
  };
  return (
    <section aria-label={t`Tools of ${nameOfServer(server)}`}>
      <div className="flex items-center justify-between gap-2 font-semibold wrap-anywhere">
        <Checkbox
          checked={isOn}
          onChange={(checked) => {
            change((all) => ({ ...all, serversOff: switched(all.serversOff, key, checked) }));
          }}
        >
          {nameOfServer(server)}
        </Checkbox>
        {isOn && names.length > 0 && (
          <Button
            look="quiet"
            className="font-normal"
            title={t`${formatCount(onCount, 'tool')} of ${names.length} switched on`}
            onClick={() => {
              setToolsOff(onCount === names.length ? names : []);
            }}
          >
            {onCount === names.length ? t`Pick none` : t`Pick all`}
          </Button>
        )}
      </div>
      {isOn && tools?.length === 0 && (
        <p className="pl-5 text-xs text-muted">{t`It has no tools.`}</p>
      )}
      {isOn && (
        <Paged key={names.length} items={names} pageSize={TOOLS_PER_PAGE}>
          {(name) => (
            <div key={name} className="flex flex-wrap items-center justify-between gap-x-2 pl-5">
              <Checkbox
                checked={!off.has(name)}
                onChange={(checked) => {
                  setToolsOff(switched([...off], name, checked));
                }}
              >
                <span className="code wrap-anywhere">
                  <Visible>{name}</Visible>
                </span>
              </Checkbox>
              {allowed?.includes(name) && (
                <Button
                  look="quiet"
                  title={t`This tool is now run without asking.`}
                  onClick={() => {
                    dispatch('setToolAllowed', { connection: server.id, name, isAllowed: false });
                  }}
                >
                  {t`Ask me first`}
                </Button>
              )}
              <p className="w-full text-[11px] wrap-anywhere text-warn empty:hidden">
                {localize(whyLost?.get(name) ?? noteOnLostName(name))}
              </p>
            </div>
          )}
        </Paged>
      )}
    </section>
  );
}

/** The names that are off, after one has been switched. */
function switched(off: string[], name: string, isOn: boolean): string[] {
  const others = off.filter((other) => other !== name);
  return isOn ? others : [...others, name];
}
