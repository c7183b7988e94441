import { msg } from '@/lib/i18n/text';
import type { Host } from './host';

/** The default port of an HTTP tap. */
export const TAP_PORT = 6275;
/** The default port of a model tap, which often runs beside an HTTP tap. */
export const MODEL_TAP_PORT = 6276;

const TYPES = { stdio: 'stdio', http: 'http', sse: 'sse' };
const CAMEL_TYPES = { ...TYPES, http: 'streamableHttp' };

export const HOSTS: Host[] = [
  {
    name: 'Claude Desktop',
    files: [
      'APP/Claude/claude_desktop_config.json',
      'LOCAL/Packages/Claude_*/LocalCache/Roaming/Claude/claude_desktop_config.json',
    ],
    recognizedBy: /\/claude_desktop_config\.json$/i,
    urlKeys: {},
    variables: [],
    startFolderNote: msg`Claude Desktop starts the server in a folder of its own, such as /.`,
  },
  {
    name: 'Claude Code',
    files: ['./.mcp.json', '~/.claude.json'],
    recognizedBy: /\/\.(?:mcp|claude)\.json$/i,
    types: TYPES,
    timeout: ['timeout', 1],
    variables: ['${NAME}', '${NAME:-default}'],
    unset: 'text',
    credentials: '${NAME}',
  },
  {
    name: 'VS Code',
    files: [
      './.vscode/mcp.json',
      'APP/Code/User/mcp.json',
      './.vscode/settings.json',
      'APP/Code/User/settings.json',
    ],
    recognizedBy: /\/(?:\.vscode|Code(?: - Insiders)?\/User)\/(?:mcp|settings)\.json$/i,
    rootKey: 'servers',
    types: TYPES,
    variables: ['${env:NAME}', '${input:ID}', '${workspaceFolder}'],
    unset: 'empty',
    credentials: '${env:NAME}',
    expandsTilde: true,
    appendsPath: true,
    takesCwd: true,
    startFolderNote: msg`VS Code starts a server of the user's config in the home folder.`,
  },
  {
    name: 'Cursor',
    files: ['./.cursor/mcp.json', '~/.cursor/mcp.json'],
    recognizedBy: /\/\.cursor\/mcp\.json$/i,
    variables: ['${env:NAME}', '${workspaceFolder}'],
    credentials: '${env:NAME}',
    startFolderNote: msg`Cursor is reported to start a server of the user's config in the home folder.`,
  },
  {
    name: 'Cline',
    testedVersion: '3.0.76',
    listsAgain: false,
    needsBareCommand: true,
    files: [
      '~/.cline/data/settings/cline_mcp_settings.json',
      'APP/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
    ],
    recognizedBy: /\/cline_mcp_settings\.json$/i,
    types: CAMEL_TYPES,
    strictType: 'optional',
    assumesSse: true,
    nestsUnder: 'transport',
    timeout: ['timeout', 1000],
    variables: ['${env:NAME}'],
    unset: 'text',
    nonExpandingVariant: { program: msg`Cline's CLI`, exceptUnder: 'globalStorage' },
    expandsTilde: false,
    takesCwd: true,
    startFolderNote: msg`Cline's editor extension is reported to start the server in the editor's own folder, such as /. Cline's CLI starts it in the folder where you run cline.`,
    windowsSpacesNote: msg`On Windows, Cline's CLI gives the command to cmd.exe without quotes. For the CLI, put \\" around each path or argument that has a space. Cline's editor extension needs none.`,
  },
  {
    name: 'Cherry Studio',
    files: [],
    types: CAMEL_TYPES,
    urlKeys: { http: 'baseUrl', sse: 'baseUrl' },
    timeout: ['timeout', 1000],
    variables: [],
  },
  { name: 'Trae', files: [], variables: [] },
  {
    name: 'Windsurf',
    files: ['~/.codeium/windsurf/mcp_config.json'],
    recognizedBy: /\/mcp_config\.json$/i,
    urlKeys: { http: 'serverUrl', sse: 'serverUrl' },
    variables: ['${env:NAME}'],
    credentials: '${env:NAME}',
  },
  {
    name: 'Zed',
    files: ['XDG/zed/settings.json', 'APP/Zed/settings.json', './.zed/settings.json'],
    recognizedBy: /\/\.?zed\/settings\.json$/i,
    rootKey: 'context_servers',
    ownsRootKey: true,
    urlKeys: { http: 'url' },
    nestsUnder: 'command',
    timeout: ['timeout', 1000],
    noLocationMessage: msg`It has no "command" or "url", so a Zed extension starts it. Give its command as the target.`,
    variables: [],
  },
  {
    name: 'Gemini CLI',
    testedVersion: '0.72.0',
    listsAgain: true,
    needsBareCommand: true,
    files: ['./.gemini/settings.json', '~/.gemini/settings.json'],
    recognizedBy: /\/\.gemini\/settings\.json$/i,
    types: { sse: 'sse' },
    urlKeys: { http: 'httpUrl', sse: 'url' },
    timeout: ['timeout', 1],
    variables: ['$NAME', '${NAME}', '${NAME:-default}'],
    unset: 'text',
    expandsTwice: true,
    credentials: '$NAME',
    expandsTilde: false,
    // Gemini CLI drops more variables. These are the ones that servers commonly need.
    dropsFromEnv:
      /^(?:PYTHONPATH|NODE_(?:OPTIONS|PATH)|(?:DY)?LD_LIBRARY_PATH|CLASSPATH|JAVA_TOOL_OPTIONS|RUBYLIB|ENV)$/i,
    takesCwd: true,
  },
  {
    name: 'Qwen Code',
    testedVersion: '0.24.4',
    listsAgain: false,
    needsBareCommand: true,
    files: ['~/.qwen/settings.json', './.qwen/settings.json'],
    recognizedBy: /\/\.qwen\/settings\.json$/i,
    urlKeys: { http: 'httpUrl', sse: 'url' },
    assumesSse: true,
    timeout: ['timeout', 1],
    variables: ['$NAME', '${NAME}'],
    unset: 'text',
    credentials: '$NAME',
    expandsTilde: false,
    takesCwd: true,
  },
  {
    name: 'opencode',
    testedVersion: '1.19.5',
    listsAgain: true,
    files: ['XDG/opencode', '.', './.opencode'].flatMap((folder) => [
      `${folder}/opencode.json`,
      `${folder}/opencode.jsonc`,
    ]),
    recognizedBy: /\/opencode\.jsonc?$/i,
    rootKey: 'mcp',
    ownsRootKey: true,
    types: { stdio: 'local', http: 'remote', sse: 'remote' },
    strictType: 'required',
    commandIsList: true,
    envKey: 'environment',
    timeout: ['timeout', 1],
    noLocationMessage: msg`It has no "command" or "url". If it only switches a server of another config on or off, use that config.`,
    variables: ['{env:NAME}', '{file:PATH}'],
    unset: 'empty',
    credentials: '{env:NAME}',
    expandsTilde: false,
    takesCwd: true,
  },
  {
    name: 'Codex',
    testedVersion: '0.177.3',
    listsAgain: false,
    needsBareCommand: true,
    files: ['~/.codex/config.toml', './.codex/config.toml'],
    recognizedBy: /\.toml$/i,
    isToml: true,
    rootKey: 'mcp_servers',
    ownsRootKey: true,
    refusedInName: /[^\w:@/.-]+/g,
    urlKeys: { http: 'url' },
    headersKey: 'http_headers',
    timeout: ['tool_timeout_sec', 1000],
    startTimeouts: [
      ['startup_timeout_sec', 1000],
      ['startup_timeout_ms', 1],
    ],
    variables: [],
    credentials: 'by name',
    expandsTilde: false,
    cleansEnv: true,
    takesCwd: true,
    adds: {
      settings: { required: true },
      reason: msg`With "required", Codex waits for the server, and stops if the server fails. Without it, the first request to the model may lack the tools.`,
    },
  },
];

export function hostNamed(name: string | undefined): Host | undefined {
  return HOSTS.find((host) => host.name === name);
}

export function hostOfFile(absolutePath: string): Host | undefined {
  return HOSTS.find(({ recognizedBy }) => recognizedBy?.test(absolutePath.replaceAll('\\', '/')));
}

export function hostOfRootKey(key: string): Host | undefined {
  return HOSTS.find(({ rootKey, ownsRootKey }) => ownsRootKey && rootKey === key);
}
