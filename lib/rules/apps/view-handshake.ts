import { msg } from '@/lib/i18n/text';
import type { Rule } from '@/lib/problems/rule';
import { describeRpcError } from '@/lib/protocol/message';
import { joinedByAnd } from '@/lib/text/conjunctions';
import { excerpt } from '@/lib/text/plain';
import { LIFECYCLE, reportedIn } from './sources';

const PARAMS = ['protocolVersion', 'appInfo', 'appCapabilities'];
const REQUEST =
  '{"jsonrpc": "2.0", "id": 1, "method": "ui/initialize", "params": {"protocolVersion": "2026-01-26", "appInfo": {"name": "my-view", "version": "1.0.0"}, "appCapabilities": {}}}';
const INITIALIZED = '{"jsonrpc": "2.0", "method": "ui/notifications/initialized"}';

export const viewHandshake: Rule = {
  id: 'view-handshake',
  severity: 'error',
  message: msg`A view does not complete its handshake, so it gets no input or result`,
  fix: msg`Call app.connect() of @modelcontextprotocol/ext-apps. Or post ${REQUEST} to window.parent, and after the answer ${INITIALIZED}.`,
  sources: [LIFECYCLE, reportedIn('Claude', 'anthropics/claude-ai-mcp', 61)],
  watch: (report, _, withdraw) => ({
    viewAnswer({ view, request: { method, keys }, error }) {
      const isHandshake = method === 'initialize' || method === 'ui/initialize';
      if (!isHandshake || error === undefined || view.isInitialized) return;
      view.hasKnownFault = true;
      const lacking = joinedByAnd(PARAMS.filter((key) => !keys.includes(key)));
      const fix = msg`Post this in its place: ${REQUEST}`;
      if (method === 'initialize')
        report(msg`It sent initialize, but the method of a view is ui/initialize.`, { fix });
      else if (keys.includes('clientInfo') && !keys.includes('appInfo'))
        report(
          msg`Its ui/initialize has clientInfo, as an MCP client's would, and lacks ${lacking}.`,
          { fix },
        );
      else if (lacking) report(msg`Its ui/initialize lacks ${lacking}.`, { fix });
      else
        report(msg`Its ui/initialize was refused with ${excerpt(describeRpcError(error), 300)}.`, {
          fix,
        });
    },
    viewReport({ view, type, method, raw }) {
      // Where another rule has the cause, to ask for a handshake would send the author the wrong way.
      if (type !== 'missing' || view.hasKnownFault) return;
      if (method === 'ui/initialize') report(raw);
      else if (method === 'ui/notifications/initialized')
        report(raw, {
          fix: msg`After the answer to ui/initialize, post ${INITIALIZED} to window.parent.`,
        });
    },
    viewMessage({ method }) {
      if (method === 'ui/notifications/initialized') withdraw();
    },
  }),
};
