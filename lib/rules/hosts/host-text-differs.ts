import { msg } from '@/lib/i18n/text';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import { specification, type Rule } from '@/lib/problems/rule';
import { isVisibleTo, viewUriOf } from '@/lib/protocol/apps';
import { textsIn } from '@/lib/protocol/result-text';
import { compareContent } from './same-content';

/** A larger message is not compared, so that the cost for each message stays small. */
const MAX_COMPARED_LENGTH = 100_000;
const TEXT_IS_LOST = msg`Codex gives its model only structuredContent, but the text has more information.`;
const DATA_IS_LOST = msg`Gemini CLI and opencode give their model only the text, which lacks most of structuredContent.`;
const { codex, geminiCli, opencode } = HOST_SOURCES;

export const hostTextDiffers: Rule = {
  id: 'host-text-differs',
  severity: 'warning',
  message: msg`A result's text and its structuredContent say different things`,
  fix: msg`Put all that the model needs into structuredContent, and return the same JSON as the text.`,
  sources: [specification('server/tools#structured-content'), codex, geminiCli, opencode],
  watch: (report, { views }) => ({
    toolResult({ tool, args, result, length }) {
      // An app's structuredContent is meant for its view, and its text for the model.
      const definition = views.tools.get(tool);
      if (viewUriOf(definition) !== undefined || !isVisibleTo('model', definition)) return;
      const { structuredContent, isError } = result;
      if (structuredContent === undefined || isError === true) return;
      if (args === undefined || length > MAX_COMPARED_LENGTH) return;
      const texts = textsIn(result);
      // The rule missing-text-fallback reports a result with no content.
      if (texts.length === 0) return;
      const { textHasMore, dataHasMore } = compareContent(texts, structuredContent, args);
      const losses = [textHasMore && TEXT_IS_LOST, dataHasMore && DATA_IS_LOST].filter(Boolean);
      if (losses.length > 0) report(losses.join(' '), { path: ['content'] });
    },
  }),
};
