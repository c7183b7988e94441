import { msg } from '@/lib/i18n/text';
import { arrayAt, at, stringAt, type Json } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';
import { subschemasOf } from '@/lib/schema/subschemas';
import { joinedByOr } from '@/lib/text/conjunctions';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';

export const hostGeminiKeywords: Rule = {
  id: 'host-gemini-keywords',
  severity: 'hint',
  message: msg`The "parameters" field of the Gemini API refuses some schema keywords`,
  fix: msg`Gemini CLI is not affected: it sends schemas in "parametersJsonSchema". In your own code, use that field too. Leave the keywords out only for a host that uses "parameters".`,
  sources: [HOST_SOURCES.geminiKeywords, HOST_SOURCES.geminiTypes, HOST_SOURCES.geminiCli],
  // A schema generator writes these keywords into every tool, so the whole list gets one report.
  watch(report) {
    const keywords = new Set<string>();
    let [affected, example] = [0, ''];
    return {
      page({ kind, result, isFirst }) {
        if (kind !== 'tools') return;
        if (isFirst) {
          keywords.clear();
          affected = 0;
        }
        for (const tool of arrayAt(result, 'tools') ?? []) {
          const refused = refusedIn(at(tool, 'inputSchema'));
          for (const keyword of refused) keywords.add(keyword);
          if (refused.length > 0 && ++affected === 1) example = stringAt(tool, 'name') ?? '';
        }
        if (affected === 0 || stringAt(result, 'nextCursor') !== undefined) return;
        const [tool, found] = [quoted(example), joinedByOr([...keywords])];
        report(
          affected > 1
            ? msg`The tool ${tool} and ${formatInteger(affected - 1)} more have ${found}.`
            : msg`The tool ${tool} has ${found}.`,
        );
      },
    };
  },
};

function refusedIn(inputSchema: Json | undefined): string[] {
  return subschemasOf(inputSchema, []).flatMap(({ schema }) => [
    ...['additionalProperties', 'exclusiveMinimum'].filter((keyword) => keyword in schema),
    ...(Array.isArray(schema.type) ? [msg`a list of types`] : []),
  ]);
}
