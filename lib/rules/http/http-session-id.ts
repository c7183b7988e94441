import { msg } from '@/lib/i18n/text';
import { specification, type Rule } from '@/lib/problems/rule';
import { headerIn } from '@/lib/protocol/transport';

export const httpSessionId: Rule = {
  id: 'http-session-id',
  severity: 'error',
  message: msg`A session ID has characters that are not allowed`,
  fix: msg`Use only visible ASCII characters, with no spaces, such as a random UUID.`,
  sources: [specification('basic/transports#session-management')],
  watch: (report) => ({
    httpResponse({ responseHeaders, session }) {
      const given = headerIn(responseHeaders, 'mcp-session-id') ?? '';
      const [character] = (given !== session && /[^!-~]/.exec(given)) || [];
      if (character === undefined) return;
      report(
        character === ' '
          ? msg`The Mcp-Session-Id header holds a space.`
          : msg`The Mcp-Session-Id header holds a character that is not visible ASCII.`,
      );
    },
  }),
};
