import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronDown } from 'lucide-react';
import type { ReactElement } from 'react';
import { ask, useBridge } from '@/components/state/bridge';
import { useModels } from '@/components/state/models';
import { dispatch } from '@/components/state/notices';
import { Menu, MenuChoice, MenuChoices } from '@/components/ui/menu';
import type { Input } from '@/lib/bridge/contract';
import { localize, t } from '@/lib/i18n/text';
import { TOOL_STYLES } from '@/lib/model/api';
import { formatCount } from '@/lib/text/units';
import { useImitatedHost } from './host-select';
import { TOOL_STYLE_TITLES } from './tool-styles';

/** What the servers' tools add to each request. Its menu compares the tool styles, and picks one. */
export function ToolCosts({ servers }: Pick<Input<'toolCosts'>, 'servers'>): ReactElement | null {
  const { current } = useModels();
  const api = current?.api ?? 'chat-completions';
  const imitates = useImitatedHost()?.id;
  const lists = useBridge(({ connections }) =>
    JSON.stringify(connections.map(({ lists }) => lists.tools)),
  );
  const { data: costs } = useQuery({
    queryKey: ['tool costs', api, imitates, servers, lists],
    queryFn: () => ask('toolCosts', { api, imitates, servers }),
    placeholderData: keepPreviousData,
    enabled: current !== undefined,
  });
  if (!current || !costs || costs.tools === 0) return null;
  return (
    <Menu
      trigger={
        <button
          type="button"
          className="flex shrink-0 items-center gap-0.5 text-xs text-muted hover:text-ink"
        >
          {localize(formatCount(costs.tools, 'tool'))} ≈{' '}
          {localize(formatCount(costs[current.toolStyle], 'token'))}
          <ChevronDown size={11} />
        </button>
      }
    >
      <MenuChoices aria-label={t`Tool style`} value={current.toolStyle}>
        {TOOL_STYLES.map((toolStyle) => (
          <MenuChoice
            key={toolStyle}
            value={toolStyle}
            onSelect={() => {
              dispatch('chooseModel', { choice: { ...current, toolStyle }, replaces: current });
            }}
          >
            {localize(TOOL_STYLE_TITLES[toolStyle])}
            <span className="ml-auto pl-4 font-normal text-muted">
              ≈ {localize(formatCount(costs[toolStyle], 'token'))}
            </span>
          </MenuChoice>
        ))}
      </MenuChoices>
      <p className="mt-1 w-72 border-t px-2 py-1 text-xs text-muted">
        {t`An estimate of what the tools add to every request. With function calling, the provider adds instructions of its own, which are not counted.`}
      </p>
    </Menu>
  );
}
