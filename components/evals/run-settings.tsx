import type { ReactElement } from 'react';
import { HostSelect } from '@/components/model/host-select';
import { ModelPicker } from '@/components/model/model-picker';
import { useModels } from '@/components/state/models';
import { storeText, useStoredText } from '@/components/state/stored-text';
import { Checkbox } from '@/components/ui/checkbox';
import { MAX_RUNS } from '@/lib/evals/eval';
import { t, tAs } from '@/lib/i18n/text';
import { tryParseJson } from '@/lib/json/text';
import { arrayAt } from '@/lib/json/value';
import { modelId, type ModelChoice } from '@/lib/model/choice';
import { labelAmong } from './scores';

const RUNS_KEY = 'mcp-inspect.eval-runs';
const COMPARED_KEY = 'mcp-inspect.eval-models';

/** The current model and those ticked beside it. Without `runs`, each case has its own number. */
export function useRunSettings(): { models: ModelChoice[]; runs: number | undefined } {
  const { current, models } = useModels();
  const compared = arrayAt(tryParseJson(useStoredText(COMPARED_KEY) ?? '')) ?? [];
  const runs = useStoredText(RUNS_KEY);
  const wanted = new Set([...compared, current && modelId(current)]);
  return {
    models: models.filter((choice) => wanted.has(modelId(choice))),
    runs: runs ? Number(runs) : undefined,
  };
}

export function RunSettings(): ReactElement {
  const { current, models: all } = useModels();
  const { models, runs } = useRunSettings();
  const others = all.filter((choice) => current && modelId(choice) !== modelId(current));
  const compare = (changed: ModelChoice, isCompared: boolean): void => {
    const compared = others.filter((one) => (one === changed ? isCompared : models.includes(one)));
    storeText(COMPARED_KEY, JSON.stringify(compared.map(modelId)));
  };
  return (
    <div className="flex min-w-0 flex-wrap items-center justify-end gap-x-3 text-xs">
      <ModelPicker />
      {others.map((choice) => (
        <Checkbox
          key={modelId(choice)}
          checked={models.includes(choice)}
          onChange={(isCompared) => {
            compare(choice, isCompared);
          }}
        >
          {tAs('model')`and ${labelAmong(choice, all)}`}
        </Checkbox>
      ))}
      <HostSelect />
      <label
        className="flex items-center gap-1.5"
        title={t`How often to run each case with each model`}
      >
        {t`Runs`}
        <input
          className="control min-h-6 w-20 px-1.5 py-0"
          inputMode="numeric"
          placeholder={t`as saved`}
          value={runs ?? ''}
          onChange={({ target }) => {
            const count = Math.min(
              Number(target.value.normalize('NFKC').replace(/\D/g, '')),
              MAX_RUNS,
            );
            storeText(RUNS_KEY, count > 0 ? String(count) : '');
          }}
        />
      </label>
    </div>
  );
}
