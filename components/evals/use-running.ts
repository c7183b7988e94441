import type { FileEntry } from '@/components/entries/file-entries';
import { useImitatedHost } from '@/components/model/host-select';
import { ask } from '@/components/state/bridge';
import { goTo } from '@/components/state/route';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import { useRunSettings } from './run-settings';

export interface Running {
  /** Runs all saved cases, or `only` one as it is in the editor. Resolves when the runs have ended. */
  run: (order: { only?: FileEntry; isTuned: boolean }) => Promise<void>;
  /** Why nothing can be run now, and what to do about it. */
  obstacle: string | undefined;
  hasModel: boolean;
}

export function useRunning(connection: ConnectionState, isRunning: boolean): Running {
  const { models: chosen, runs } = useRunSettings();
  const imitates = useImitatedHost()?.id;
  const models = chosen.map((choice) => ({ ...choice, imitates }));
  const hasModel = models.length > 0;
  const obstacles: [holds: boolean, obstacle: string][] = [
    [connection.status !== 'Connected', t`Once the server is connected, run the evals.`],
    [!hasModel, t`Choose a model first.`],
    [isRunning, t`Evals are running. Wait for them, or press Stop.`],
  ];
  return {
    hasModel,
    obstacle: obstacles.find(([holds]) => holds)?.[1],
    run: ({ only: entry, isTuned }) => {
      const only = entry && { key: entry.key, id: entry.id, draft: entry.draft?.text };
      goTo({ run: undefined, result: undefined }, { replace: true });
      return ask('runEvals', { connection: connection.id, only, models, runs, isTuned });
    },
  };
}
