import { english, msg } from '@/lib/i18n/text';
import { at, objectAt, stringAt } from '@/lib/json/value';
import { TYPESCRIPT_SDK } from '@/lib/problems/clients';
import type { Rule } from '@/lib/problems/rule';
import { RecentMap } from '@/lib/recent-map';

const REMEMBERED_TOOLS = 100_000;
/** The TypeScript SDK's servers say this when zod refuses the arguments. */
const REFUSED_BY_ZOD = english`Invalid arguments for tool`;
const KEYWORDS_OF_EMPTY = ['$schema', 'type', 'properties'];

export const unlistedArguments: Rule = {
  id: 'unlisted-arguments',
  severity: 'hint',
  message: msg`A tool requires arguments that its inputSchema does not list`,
  fix: msg`The TypeScript SDK lists parameters only for a z.object(). Put a union in a field, as in inputSchema: { request: z.union([…]) }, and read it from that field. Move a .refine() on the whole object into the handler.`,
  sources: [TYPESCRIPT_SDK],
  watch(report) {
    const listsNothing = new RecentMap<string | undefined, boolean>(REMEMBERED_TOOLS);
    return {
      tool({ name, definition: { inputSchema } }) {
        const isEmpty =
          Object.keys(objectAt(inputSchema) ?? {}).every((key) =>
            KEYWORDS_OF_EMPTY.includes(key),
          ) && Object.keys(objectAt(inputSchema, 'properties') ?? {}).length === 0;
        listsNothing.set(name, isEmpty);
      },
      message({ message: { result, error }, request }) {
        if (request?.method !== 'tools/call' || !listsNothing.get(stringAt(request.params, 'name')))
          return;
        // zod refuses a call that has no `arguments` key, even if the schema is an empty object.
        if (!objectAt(request.params, 'arguments')) return;
        const complaint =
          at(result, 'isError') === true
            ? stringAt(result, 'content', 0, 'text')
            : stringAt(error, 'message');
        if (complaint?.includes(REFUSED_BY_ZOD))
          report(
            msg`The tool lists no parameters, but refused the arguments. A model cannot know what to send.`,
          );
      },
    };
  },
};
