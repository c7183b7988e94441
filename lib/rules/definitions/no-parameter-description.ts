import { msg } from '@/lib/i18n/text';
import { arrayAt, isObject, objectAt, stringAt, type Json } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';
import type { Language } from '@/lib/problems/run-facts';
import { someNames } from '@/lib/problems/some-names';

/** The line of a docstring that describes a parameter: `city: …`, `city (str): …` or `:param city: …`. */
const DOCUMENTED =
  /^[ \t]*(?:[-*] |[:@]param )?`?([\p{L}\p{N}_]{1,200})`? ?(?:\([^)\n]*\))? ?(?::|：|- )/gmu;

const FIXES: Record<Language, string> = {
  python: msg`Add "from typing import Annotated" and "from pydantic import Field", and describe each parameter, as in city: Annotated[str, Field(description="…")].`,
  javascript: msg`With zod, describe each parameter, as in city: z.string().describe("…"). In JSON Schema, add "description".`,
};

export const noParameterDescription: Rule = {
  id: 'no-parameter-description',
  severity: 'hint',
  message: msg`A parameter has no description`,
  fix: msg`Give each property a "description" with its meaning, its unit or an example.`,
  sources: [specification('server/tools#tool')],
  watch: (report, run) => ({
    // Reported once for the whole list, because a server usually lacks many descriptions at once.
    page({ kind, result }) {
      if (kind !== 'tools') return;
      const found = (arrayAt(result, 'tools') ?? []).flatMap((tool, index) =>
        undescribed(tool).map((key) => ({
          key,
          index,
          name: `${stringAt(tool, 'name') ?? ''}.${key}`,
        })),
      );
      const [first] = found;
      if (!first) return;
      report(
        msg`A model has only the name and type of ${someNames(found.map(({ name }) => name))}.`,
        {
          path: ['tools', first.index, 'inputSchema', 'properties', first.key],
          fix: run.isPython ? FIXES.python : run.language && FIXES[run.language],
        },
      );
    },
  }),
};

function undescribed(tool: Json): string[] {
  const description = stringAt(tool, 'description')?.trim();
  // The rule no-description reports this tool, and one docstring may fix both problems.
  if (!description) return [];
  const documented = new Set(Array.from(description.matchAll(DOCUMENTED), ([, key]) => key));
  return Object.entries(objectAt(tool, 'inputSchema', 'properties') ?? {})
    .filter(([key, schema]) => !documented.has(key) && !explainsItself(schema))
    .map(([key]) => key);
}

/** Fixed choices need no description, and a nested object has its descriptions in its fields. */
function explainsItself(schema: Json): boolean {
  if (!isObject(schema)) return false;
  const inner = ['anyOf', 'oneOf', 'allOf', 'items'].flatMap((keyword) => schema[keyword] ?? []);
  return (
    Boolean(stringAt(schema, 'description')?.trim()) ||
    ['enum', 'const', 'properties', '$ref'].some((keyword) => keyword in schema) ||
    inner.some((part) => explainsItself(part))
  );
}
