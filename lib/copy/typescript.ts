import { isModern, LEGACY_VERSIONS } from '@/lib/protocol/versions';
import { enclose, literal, type Dialect } from './literal';
import {
  certificateNote,
  needsToolList,
  SNIPPET_CLIENT_INFO,
  variablesNote,
  type Snippet,
  type TransportConfig,
  type Value,
} from './snippet';

const PACKAGE = '@modelcontextprotocol/client';

const CLIENT_METHODS = new Map([
  ['tools/call', 'callTool'],
  ['resources/read', 'readResource'],
  ['prompts/get', 'getPrompt'],
  ['tools/list', 'listTools'],
  ['resources/list', 'listResources'],
  ['resources/templates/list', 'listResourceTemplates'],
  ['prompts/list', 'listPrompts'],
  ['completion/complete', 'complete'],
  ['ping', 'ping'],
]);

const TRANSPORTS = {
  stdio: 'StdioClientTransport',
  http: 'StreamableHTTPClientTransport',
  sse: 'SSEClientTransport',
};

const DIALECT: Dialect = {
  indent: '  ',
  scalar: (json) =>
    /^-?\d+$/.test(json) && !Number.isSafeInteger(Number(json))
      ? `${json} /* JavaScript rounds this */`
      : json,
  key(key) {
    // Written plainly, this key would set the object's prototype.
    if (key === '__proto__') return '["__proto__"]';
    return /^[A-Za-z_]\w*$/.test(key) ? key : JSON.stringify(key);
  },
};

/** Undefined for a request that the SDK's client has no method for. */
export function asTypeScript(snippet: Snippet): string | undefined {
  const { config, version, method, params } = snippet;
  const name = CLIENT_METHODS.get(method);
  if (!name) return undefined;
  const transport = TRANSPORTS[config.transport];
  const imports =
    config.transport === 'stdio'
      ? [`import { Client } from "${PACKAGE}";`, `import { ${transport} } from "${PACKAGE}/stdio";`]
      : [`import { Client, ${transport} } from "${PACKAGE}";`];
  const clientArguments = [SNIPPET_CLIENT_INFO, ...negotiation(version)].map((part) =>
    literal(part, DIALECT, 1),
  );
  const hasParams = method !== 'ping' && Object.keys(params).length > 0;
  return [
    `// npm install ${PACKAGE}, save as client.mts, then: npx tsx client.mts`,
    ...variablesNote(config, '//'),
    ...certificateNote(config, '//', 'NODE_EXTRA_CA_CERTS'),
    ...imports,
    '',
    `const transport = new ${transport}(${transportArguments(config)});`,
    `const client = new Client${enclose('(', clientArguments, ')', DIALECT, 0)};`,
    'await client.connect(transport);',
    'try {',
    ...(needsToolList(snippet) ? ['  await client.listTools();'] : []),
    `  const result = await client.${name}(${hasParams ? literal(params, DIALECT, 1) : ''});`,
    '  console.log(JSON.stringify(result, null, 2));',
    '} finally {',
    '  await client.close();',
    '}',
    '',
  ].join('\n');
}

function negotiation(version: string): Snippet['params'][] {
  if (isModern(version)) return [{ versionNegotiation: { mode: { pin: version } } }];
  return version === LEGACY_VERSIONS[0] ? [] : [{ supportedProtocolVersions: [version] }];
}

function transportArguments(config: TransportConfig): string {
  if (config.transport === 'stdio') {
    const env = ['...process.env', ...config.env.map(entry)];
    const options = [
      `command: ${source(config.command)}`,
      `args: ${enclose('[', config.args.map(source), ']', DIALECT, 1)}`,
      `cwd: ${source(config.cwd)}`,
      `env: ${enclose('{', env, '}', DIALECT, 1)} as Record<string, string>`,
    ];
    return enclose('{', options, '}', DIALECT, 0);
  }
  const url = `new URL(${source(config.url)})`;
  if (config.headers.length === 0) return url;
  const headers = enclose('{', config.headers.map(entry), '}', DIALECT, 1);
  return `${url}, {\n  requestInit: {headers: ${headers}},\n}`;
}

function entry([name, value]: [string, Value]): string {
  return `${DIALECT.key(name)}: ${source(value)}`;
}

function source(value: Value): string {
  return typeof value === 'string' ? JSON.stringify(value) : `process.env.${value.variable}!`;
}
