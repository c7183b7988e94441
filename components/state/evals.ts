import { ask } from './bridge';
import { projectFile } from './project-file';

export const evalsFile = projectFile({
  key: 'evals',
  list: (known) => ask('evals', { known }),
  edit: (change) => ask('editEval', change),
});

export const { useListing: useEvals, useDrafts: useEvalDrafts } = evalsFile;
