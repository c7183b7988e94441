import { msg } from '@/lib/i18n/text';
import { toPointer } from '@/lib/json/pointer';
import { stringAt, type JsonObject } from '@/lib/json/value';
import {
  CLIENTS,
  PYTHON_SDK,
  pythonClients,
  TYPESCRIPT_SDK,
  typescriptClients,
} from '@/lib/problems/clients';
import type { Report, Rule } from '@/lib/problems/rule';
import type { RunFacts } from '@/lib/problems/run-facts';
import {
  isSureToCompile,
  refusalsBy,
  TypeScriptValidators,
} from '@/lib/problems/typescript-validators';
import { isModern } from '@/lib/protocol/versions';
import { dialectOf } from '@/lib/schema/dialects';
import { isJavaScriptPattern, patternsIn, syntaxUnknownToPython } from '@/lib/schema/patterns';
import { unresolvedReferences, type Subschema } from '@/lib/schema/subschemas';
import { keywordFaults } from '@/lib/schema/well-formed';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { excerpt } from '@/lib/text/plain';

const KNOWN_REASONS: [reason: RegExp, fix: string][] = [
  [
    /"nullable"|nullable: /,
    msg`Remove "nullable". To allow null, write "type": ["string", "null"], or anyOf.`,
  ],
  [/keyword "id"/, msg`Remove the keyword "id". A property of that name goes inside "properties".`],
  [
    /call stack/,
    msg`Look for a $ref that leads back to itself without passing through a property or an item.`,
  ],
];
const FOR_PYTHON = msg`Rewrite the pattern without that syntax: use (…) instead of a named group, and ranges such as [A-Za-z] instead of \\p{…}.`;

export const refusedOutputSchema: Rule = {
  id: 'refused-output-schema',
  severity: 'warning',
  message: msg`An official client cannot use an outputSchema`,
  fix: msg`Correct or remove the keyword that the validator names.`,
  sources: [TYPESCRIPT_SDK, PYTHON_SDK],
  watch(report, run) {
    let validators: TypeScriptValidators | undefined;
    let hasGivenUp = false;
    return {
      page({ kind, isFirst }) {
        if (kind === 'tools' && isFirst) validators = undefined;
      },
      tool({ output }) {
        const schema = output[0]?.schema;
        if (!schema || isReportedElsewhere(output)) return;
        reportPython(output, report, run);
        if (hasGivenUp || isSureToCompile(output)) return;
        try {
          run.timeLimited(() => {
            reportTypeScript(schema, (validators ??= new TypeScriptValidators()), report, run);
          });
        } catch {
          // Stop checking, or a slow schema would use up the time limit again for each tool.
          hasGivenUp = true;
        }
      },
    };
  },
};

/** Whether another rule reports this schema, in plainer words than a validator would use. */
function isReportedElsewhere(parts: Subschema[]): boolean {
  const root = parts[0]?.schema;
  return (
    (dialectOf(root) ?? 'draft-04') === 'draft-04' ||
    parts.some(({ schema }) => keywordFaults(schema, root).length > 0) ||
    patternsIn(parts).some(({ pattern }) => !isJavaScriptPattern(pattern)) ||
    unresolvedReferences(parts).length > 0
  );
}

function reportTypeScript(
  schema: JsonObject,
  validators: TypeScriptValidators,
  report: Report,
  run: Readonly<RunFacts>,
): void {
  const refusals = refusalsBy(typescriptClients(isModern(run.version)), (client) => {
    validators.compile(client, schema);
    return undefined;
  });
  for (const { clients, reason } of refusals)
    for (const client of clients) {
      const why = excerpt(reason, 200);
      const detail =
        client === CLIENTS.typescript1
          ? msg`Clients on ${client} refuse the whole list: ${why}.`
          : msg`Clients on ${client} refuse to call the tool: ${why}.`;
      report(detail, {
        path: ['outputSchema'],
        fix: KNOWN_REASONS.find(([known]) => known.test(reason))?.[1],
      });
    }
}

function reportPython(parts: Subschema[], report: Report, run: Readonly<RunFacts>): void {
  const clients = joinedByAnd(pythonClients(isModern(run.version)));
  for (const { pattern, path } of patternsIn(parts)) {
    const syntax = syntaxUnknownToPython(pattern);
    if (syntax)
      report(
        msg`Clients on ${clients} refuse every result: ${toPointer(path)} has ${syntax}, which Python cannot compile.`,
        {
          path,
          fix: FOR_PYTHON,
        },
      );
  }
  // Python knows the old drafts only by their http: URL, and reads any other URL as 2020-12.
  const isMisread = stringAt(parts[0]?.schema, '$schema')?.startsWith(
    'https://json-schema.org/draft-',
  );
  if (isMisread && parts.some(({ schema }) => keywordFaults(schema, undefined).length > 0))
    report(
      msg`Clients on ${clients} refuse every result: they do not know this $schema, and the schema is not valid 2020-12.`,
      {
        path: ['outputSchema', '$schema'],
        fix: msg`In "$schema", write http:// instead of https://.`,
      },
    );
}
