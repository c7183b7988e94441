import { isModern } from '@/lib/protocol/versions';
import { enclose, literal, type Dialect } from './literal';
import {
  certificateNote,
  needsToolList,
  variablesNote,
  type Snippet,
  type TransportConfig,
  type Value,
} from './snippet';

/** The Python client's method for each request, followed by the params that it takes as arguments. */
const CLIENT_METHODS = new Map([
  ['tools/call', ['call_tool', 'name', 'arguments']],
  ['resources/read', ['read_resource', 'uri']],
  ['prompts/get', ['get_prompt', 'name', 'arguments']],
  ['tools/list', ['list_tools']],
  ['resources/list', ['list_resources']],
  ['resources/templates/list', ['list_resource_templates']],
  ['prompts/list', ['list_prompts']],
  ['ping', ['send_ping']],
]);

const CONSTANTS = new Map([
  ['true', 'True'],
  ['false', 'False'],
  ['null', 'None'],
]);

const DIALECT: Dialect = {
  indent: '    ',
  scalar: (json) => CONSTANTS.get(json) ?? json,
  key: (key) => JSON.stringify(key),
};

/** Undefined if the SDK's client has no method for the request, or cannot send all of its params. */
export function asPython(snippet: Snippet): string | undefined {
  const { config, version, method, params } = snippet;
  const [name, ...keys] = CLIENT_METHODS.get(method) ?? [];
  if (!name || Object.keys(params).some((key) => !keys.includes(key))) return undefined;
  const modern = isModern(version);
  const { imports, transport } = transportOf(config);
  const args = keys.map((key) => literal(params[key] ?? null, DIALECT, 3));
  const opening = modern
    ? [
        '    async with Client(transport) as client:',
        ...(needsToolList(snippet) ? ['        await client.list_tools()'] : []),
      ]
    : [
        '    async with transport as streams, ClientSession(*streams[:2]) as client:',
        '        await client.initialize()',
      ];
  return [
    `# pip install "mcp>=${modern ? '2' : '1.24'}"`,
    ...variablesNote(config, '#'),
    ...certificateNote(config, '#', 'SSL_CERT_FILE'),
    'import asyncio',
    ...(transport.includes('os.environ') ? ['import os'] : []),
    '',
    `from mcp import ${modern ? 'Client' : 'ClientSession'}`,
    imports,
    '',
    '',
    'async def main():',
    `    transport = ${transport}`,
    ...opening,
    `        result = await client.${name}${enclose('(', args, ')', DIALECT, 2)}`,
    '        print(result.model_dump_json(indent=2, by_alias=True, exclude_none=True))',
    '',
    '',
    'asyncio.run(main())',
    '',
  ].join('\n');
}

function transportOf(config: TransportConfig): { imports: string; transport: string } {
  if (config.transport === 'stdio') {
    const options = [
      `command=${source(config.command)}`,
      `args=${enclose('[', config.args.map(source), ']', DIALECT, 2)}`,
      `cwd=${source(config.cwd)}`,
      `env=${enclose('{', ['**os.environ', ...config.env.map(entry)], '}', DIALECT, 2)}`,
    ];
    return {
      imports: 'from mcp.client.stdio import StdioServerParameters, stdio_client',
      transport: `stdio_client(StdioServerParameters${enclose('(', options, ')', DIALECT, 1)})`,
    };
  }
  const call = (name: string, ...more: string[]): string =>
    name + enclose('(', [source(config.url), ...more], ')', DIALECT, 1);
  const headers = enclose('{', config.headers.map(entry), '}', DIALECT, 2);
  const hasHeaders = config.headers.length > 0;
  if (config.transport === 'sse') {
    return {
      imports: 'from mcp.client.sse import sse_client',
      transport: hasHeaders ? call('sse_client', `headers=${headers}`) : call('sse_client'),
    };
  }
  const from = 'from mcp.client.streamable_http import';
  if (!hasHeaders)
    return { imports: `${from} streamable_http_client`, transport: call('streamable_http_client') };
  return {
    imports: `${from} create_mcp_http_client, streamable_http_client`,
    transport: call('streamable_http_client', `http_client=create_mcp_http_client(${headers})`),
  };
}

function entry([name, value]: [string, Value]): string {
  return `${DIALECT.key(name)}: ${source(value)}`;
}

function source(value: Value): string {
  return typeof value === 'string' ? JSON.stringify(value) : `os.environ["${value.variable}"]`;
}
