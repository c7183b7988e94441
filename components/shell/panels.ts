import type { ComponentType } from 'react';
import { PromptsPanel } from '@/components/prompts/prompts-panel';
import { ResourcesPanel } from '@/components/resources/resources-panel';
import { ServerPanel } from '@/components/server/server-panel';
import { ToolsPanel } from '@/components/tools/tools-panel';
import type { ConnectionState } from '@/lib/bridge/state';
import type { ListKind } from '@/lib/protocol/lists';

export interface Panel {
  /** Its name in the address. */
  id: string;
  title: string;
  View: ComponentType<{ connection: ConnectionState }>;
  /** The lists whose items are counted beside its title. */
  counts?: ListKind[];
}

export const DEFAULT_PANEL: Panel = {
  id: 'tools',
  title: 'Tools',
  View: ToolsPanel,
  counts: ['tools'],
};

export const PANELS: Panel[] = [
  { id: 'server', title: 'Server', View: ServerPanel },
  DEFAULT_PANEL,
  { id: 'resources', title: 'Resources', View: ResourcesPanel, counts: ['resources', 'templates'] },
  { id: 'prompts', title: 'Prompts', View: PromptsPanel, counts: ['prompts'] },
];
