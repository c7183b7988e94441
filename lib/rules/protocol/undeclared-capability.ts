import { at, objectAt, stringAt, type JsonPath } from '@/lib/json/value';
import { specification, type Rule } from '@/lib/problems/rule';

const SERVER_NEEDS = new Map<string | undefined, JsonPath>([
  ['notifications/message', ['logging']],
  ['notifications/tools/list_changed', ['tools', 'listChanged']],
  ['notifications/prompts/list_changed', ['prompts', 'listChanged']],
  ['notifications/resources/list_changed', ['resources', 'listChanged']],
  ['notifications/resources/updated', ['resources', 'subscribe']],
]);

const CLIENT_NEEDS = new Map<string | undefined, string>([
  ['sampling/createMessage', 'sampling'],
  ['elicitation/create', 'elicitation'],
  ['roots/list', 'roots'],
]);

const LOGGING_IN_PYTHON =
  'The mcp package declares it only for a server that handles logging/setLevel: register a handler with @mcp._mcp_server.set_logging_level().';
const ASK_FIRST = "Read the client's capabilities first, and do without what it lacks.";

export const undeclaredCapability: Rule = {
  id: 'undeclared-capability',
  severity: 'error',
  message: 'The server used a capability that was not declared',
  fix: "Add it to the server's capabilities.",
  sources: [specification('basic/lifecycle#operation')],
  watch: (report, run) => ({
    message({ event, message }) {
      const { serverCapabilities, clientCapabilities, language } = run;
      if (event.from !== 'server') return;
      const method = stringAt(message, 'method');
      const own = SERVER_NEEDS.get(method);
      if (own && serverCapabilities && !at(serverCapabilities, ...own)) {
        report(`It sent ${method ?? ''} without declaring ${own.join('.')}.`, {
          fix: language === 'python' && own[0] === 'logging' ? LOGGING_IN_PYTHON : undefined,
        });
      }
      const inputs = Object.values(objectAt(message.result, 'inputRequests') ?? {});
      for (const asked of [method, ...inputs.map((input) => stringAt(input, 'method'))]) {
        const needed = CLIENT_NEEDS.get(asked);
        if (needed && clientCapabilities && !at(clientCapabilities, needed))
          report(`It asked for ${needed}, which the client did not declare.`, { fix: ASK_FIRST });
      }
    },
  }),
};
