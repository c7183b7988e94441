import type { FileEntry } from '@/components/entries/file-entries';
import type { EvalResults, Score } from '@/lib/bridge/eval-results';
import { t } from '@/lib/i18n/text';
import { modelLabel, type ModelChoice } from '@/lib/model/choice';

/** One model, with either the server's descriptions or the tuned ones. */
export interface Column {
  model: number;
  label: string;
  isTuned: boolean;
}

export interface ScoreTable {
  /** A tuned column follows the same model's own. */
  columns: Column[];
  /** By an entry's key, its score in each column. */
  rows: Map<string, (Score | undefined)[]>;
}

/** Finds each entry's latest scores. One for another version of the case is marked as outdated. */
export function scoreTable(entries: FileEntry[], results: EvalResults | undefined): ScoreTable {
  const { models = [], scores = [] } = results ?? {};
  const index = new Map<string, Score[]>();
  for (const score of scores.toSorted((a, b) => b.serial - a.serial))
    for (const name of [`key ${score.key}`, `id ${score.caseId}`])
      index.set(name, [...(index.get(name) ?? []), score]);
  const found = entries.map(({ key, id, draft }) => {
    const earlier = index.get(`key ${key}`) ?? [];
    const current = draft
      ? earlier.filter((score) => score.draft === draft.text)
      : (index.get(`id ${id ?? ''}`) ?? []);
    const outdated = earlier.map((score): Score => ({ ...score, outdatedBy: 'case' }));
    return { key, candidates: [...current, ...outdated] };
  });
  const columns = models
    .flatMap((choice, model) =>
      [false, true].map((isTuned) => ({ model, isTuned, label: labelAmong(choice, models) })),
    )
    .filter((column) => found.some(({ candidates }) => scoreIn(column, candidates)));
  const rows = new Map(
    found.map(({ key, candidates }) => [key, columns.map((column) => scoreIn(column, candidates))]),
  );
  return { columns, rows };
}

/** A model's name, with whatever tells it apart from others of that name. */
export function labelAmong(choice: ModelChoice, models: readonly ModelChoice[]): string {
  const label = modelLabel(choice);
  const namesakes = models.filter((other) => modelLabel(other) === label);
  const differs = (key: keyof ModelChoice): boolean =>
    namesakes.some((other) => other[key] !== choice[key]);
  return [
    label,
    differs('baseUrl') && new URL(choice.baseUrl).host,
    differs('api') && choice.api,
    choice.toolStyle === 'prompt' && t`prompt style`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function isCurrent(score: Score | undefined): score is Score {
  return score !== undefined && !score.outdatedBy && score.status !== 'running';
}

function scoreIn({ model, isTuned }: Column, scores: Score[]): Score | undefined {
  return scores.find((score) => score.model === model && score.isTuned === isTuned);
}
