import { msg } from '@/lib/i18n/text';
import type { ExitHint } from '../hint';

export const missingVariable: ExitHint = {
  pattern: /^[ |]*KeyError: '([A-Z][A-Z\d_]+)'/m,
  explain: ([name = '']) =>
    msg`If ${name} is an environment variable that the server needs, set it: -e ${name}=… or --env-file, or under Environment in its settings.`,
};
