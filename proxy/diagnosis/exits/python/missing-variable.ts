import type { ExitHint } from '../hint';

export const missingVariable: ExitHint = {
  pattern: /^[ |]*KeyError: '([A-Z][A-Z\d_]+)'/m,
  explain: ([name = '']) =>
    `If ${name} is a variable that it needs, set it: -e ${name}=… or --env-file, or under Environment in its settings.`,
};
