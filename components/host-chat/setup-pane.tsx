import type { ReactElement } from 'react';
import { useHostSetup } from '@/components/state/host-chat';
import { goTo, useRoutePart } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Hint } from '@/components/ui/hint';
import { Tabs } from '@/components/ui/tabs';
import { TextView } from '@/components/ui/text-view';
import type { HostSetup } from '@/lib/host-chat/state';
import { localize, t } from '@/lib/i18n/text';
import { formatInteger } from '@/lib/text/units';
import { OfferedTools } from './offered-tools';
import { TokenTable } from './token-table';

/** The tabs' ids, as they are in the address. */
export const SETUP_TABS = { tools: 'Tools', system: 'System prompt', tokens: 'Tokens' };

interface Props {
  connection: string;
  seq: number;
  /** Whether the user chose this request. Otherwise it is the latest. */
  isChosen: boolean;
}

/** What one request gives the model beside its messages. */
export function SetupPane({ connection, seq, isChosen }: Props): ReactElement {
  const { data: setup, error } = useHostSetup(connection, seq);
  const selection = useRoutePart('tab');
  return (
    <aside
      aria-label={t`Tools and prompt`}
      className="flex w-96 max-w-[45%] shrink-0 flex-col border-l bg-shade narrow:absolute narrow:inset-0 narrow:w-auto narrow:max-w-none narrow:border-0"
    >
      <p className="flex shrink-0 items-baseline justify-between gap-2 px-3.5 pt-1.5 text-[11px] text-muted">
        {isChosen && setup
          ? t`In request ${formatInteger(setup.ordinal)} of this conversation`
          : t`In the latest request`}
        {isChosen && (
          <Button
            look="link"
            onClick={() => {
              goTo({ run: undefined }, { replace: true });
            }}
          >
            {t`Show the latest`}
          </Button>
        )}
      </p>
      {error || !setup ? (
        <Hint>{localize(error?.message) ?? t`Reading the request…`}</Hint>
      ) : (
        <Tabs
          label={t`What the model was given`}
          selection={selection}
          tabs={[
            {
              id: SETUP_TABS.tools,
              title: t`Tools`,
              count: formatInteger(setup.tools.length),
              content: <OfferedTools setup={setup} />,
            },
            {
              id: SETUP_TABS.system,
              title: t`System prompt`,
              content: <SystemPrompt setup={setup} />,
            },
            {
              id: SETUP_TABS.tokens,
              title: t`Tokens`,
              content: <TokenTable connection={connection} seq={seq} setup={setup} />,
            },
          ]}
        />
      )}
    </aside>
  );
}

function SystemPrompt({ setup: { system, systemChange } }: { setup: HostSetup }): ReactElement {
  const { removed = [], added = [] } = systemChange ?? {};
  const lines = [...removed.map((line) => `- ${line}`), ...added.map((line) => `+ ${line}`)];
  return (
    <>
      {lines.length > 0 && (
        <section className="flex max-h-[50%] shrink-0 flex-col border-b">
          <h3 className="px-3.5 pt-2 text-xs text-warn">{t`Changed since the request before`}</h3>
          <TextView text={lines.join('\n')} />
        </section>
      )}
      {system ? <TextView text={system} /> : <Hint>{t`This request has no system prompt.`}</Hint>}
    </>
  );
}
