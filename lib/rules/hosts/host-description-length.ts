import { msg } from '@/lib/i18n/text';
import { stringAt, type Json, type JsonPath } from '@/lib/json/value';
import { HOST_SOURCES } from '@/lib/problems/host-sources';
import type { Rule } from '@/lib/problems/rule';

// "2 kB" is read as characters, not bytes, so that Chinese text raises no false alarm.
const MAX_LENGTH = 2048;

export const hostDescriptionLength: Rule = {
  id: 'host-description-length',
  severity: 'warning',
  message: msg`A host would truncate a description or the server's instructions`,
  fix: msg`Shorten the text, and put the most important part first.`,
  sources: [HOST_SOURCES.claudeCode],
  watch(report) {
    const check = (holder: Json, path: JsonPath): void => {
      const { length } = stringAt(holder, ...path) ?? '';
      if (length > MAX_LENGTH)
        report(
          msg`"${path.at(-1) ?? ''}" has ${length} characters. Claude Code truncates it at 2 kB.`,
          { path },
        );
    };
    return {
      message({ message, request }) {
        if (request?.method === 'initialize' || request?.method === 'server/discover')
          check(message, ['result', 'instructions']);
      },
      tool({ definition }) {
        check(definition, ['description']);
      },
    };
  },
};
