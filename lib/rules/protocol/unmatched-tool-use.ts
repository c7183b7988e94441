import { msg } from '@/lib/i18n/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import { requestsIn } from '@/lib/protocol/server-requests';

export const unmatchedToolUse: Rule = {
  id: 'unmatched-tool-use',
  severity: 'error',
  message: msg`In a sampling request, tool uses and their results do not match`,
  fix: msg`After each assistant message with tool_use blocks, send a user message that has one tool_result for each, and nothing else.`,
  sources: [specification('client/sampling#tool-use-and-result-balance')],
  watch: (report) => ({
    message({ message }) {
      for (const { method, params, path } of requestsIn(message)) {
        if (method !== 'sampling/createMessage') continue;
        const turns = (arrayAt(params, 'messages') ?? []).map((turn) =>
          [at(turn, 'content') ?? []].flat(),
        );
        const index = turns.findIndex((blocks, turn) => !isAnswered(blocks, turns[turn + 1] ?? []));
        if (index >= 0)
          report(
            msg`The tool uses of message ${index} are not followed by exactly their results.`,
            { path: [...path, 'params', 'messages', index] },
          );
      }
    },
  }),
};

function isAnswered(blocks: Json[], next: Json[]): boolean {
  const uses = blocks.filter((block) => at(block, 'type') === 'tool_use');
  const answered = new Set(next.map((block) => stringAt(block, 'toolUseId')));
  return (
    uses.length === 0 ||
    (next.length === uses.length && uses.every((use) => answered.has(stringAt(use, 'id'))))
  );
}
