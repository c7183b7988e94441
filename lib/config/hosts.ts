/** Where an HTTP tap listens, unless it is told otherwise. */
export const TAP_PORT = 6275;

/** What sets a host's config apart. */
export interface Host {
  name: string;
  /**
   * Where its files are, the usual one first. Each starts at the project (`./`), the home folder (`~/`),
   * the system's folder for applications' settings (`APP/`) or Windows' local one (`LOCAL/`), and may have a `*`.
   */
  files: string[];
  /** Matches the path of one of its files wherever that is, written with `/`. */
  recognizedBy?: RegExp;
  /** The milliseconds in one unit of `timeout`, if it has that key. */
  timeoutUnit?: number;
  /** How it writes an environment variable, with NAME for the name, if it fills in any. */
  variable?: '${NAME}' | '${env:NAME}' | '$NAME';
  /** By default `mcpServers`. Under `mcp_servers`, the file is TOML. */
  rootKey?: 'servers' | 'mcp_servers';
  /** An entry can name the folder to start in. */
  takesCwd?: boolean;
  /** Its word for each transport, if it wants a `type`. */
  types?: Record<'stdio' | 'http' | 'sse', string>;
  /** The key of a URL, by default `url`. Null if its file takes none. */
  urlKeys?: Partial<Record<'http' | 'sse', string>> | null;
}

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
    urlKeys: null,
  },
  {
    name: 'Claude Code',
    files: ['./.mcp.json', '~/.claude.json'],
    recognizedBy: /\/\.(?:mcp|claude)\.json$/i,
    timeoutUnit: 1,
    variable: '${NAME}',
    types: TYPES,
  },
  {
    name: 'VS Code',
    files: [
      './.vscode/mcp.json',
      'APP/Code/User/mcp.json',
      './.vscode/settings.json',
      'APP/Code/User/settings.json',
    ],
    recognizedBy: /\/(?:\.vscode|Code\/User)\/(?:mcp|settings)\.json$/i,
    variable: '${env:NAME}',
    rootKey: 'servers',
    takesCwd: true,
    types: TYPES,
  },
  {
    name: 'Cursor',
    files: ['./.cursor/mcp.json', '~/.cursor/mcp.json'],
    recognizedBy: /\/\.cursor\/mcp\.json$/i,
    variable: '${env:NAME}',
  },
  {
    name: 'Cline',
    files: [
      '~/.cline/data/settings/cline_mcp_settings.json',
      'APP/Code/User/globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json',
    ],
    recognizedBy: /\/cline_mcp_settings\.json$/i,
    timeoutUnit: 1000,
    variable: '${env:NAME}',
    takesCwd: true,
    types: CAMEL_TYPES,
  },
  {
    name: 'Cherry Studio',
    files: [],
    types: CAMEL_TYPES,
    urlKeys: { http: 'baseUrl', sse: 'baseUrl' },
  },
  { name: 'Trae', files: [] },
  {
    name: 'Windsurf',
    files: ['~/.codeium/windsurf/mcp_config.json'],
    recognizedBy: /\/mcp_config\.json$/i,
    variable: '${env:NAME}',
    urlKeys: { http: 'serverUrl', sse: 'serverUrl' },
  },
  {
    name: 'Gemini CLI',
    files: ['./.gemini/settings.json', '~/.gemini/settings.json'],
    recognizedBy: /\/\.gemini\/settings\.json$/i,
    timeoutUnit: 1,
    variable: '$NAME',
    takesCwd: true,
    urlKeys: { http: 'httpUrl' },
  },
  {
    name: 'Codex',
    files: ['~/.codex/config.toml', './.codex/config.toml'],
    recognizedBy: /\.toml$/i,
    rootKey: 'mcp_servers',
    takesCwd: true,
  },
];

export function hostOfFile(absolutePath: string): Host | undefined {
  return HOSTS.find(({ recognizedBy }) => recognizedBy?.test(absolutePath.replaceAll('\\', '/')));
}
