/** What sets a host's config apart. */
export interface Host {
  name: string;
  /** Matches the path of one of its files, written with `/`. */
  file: RegExp;
  /** The milliseconds in one unit of `timeout`, if it has that key. */
  timeoutUnit?: number;
  /** The variables that it fills in: `${…}`, or `$NAME` as well. */
  variables?: 'braced' | 'bare';
}

export const HOSTS: Host[] = [
  { name: 'Claude Desktop', file: /\/claude_desktop_config\.json$/i },
  {
    name: 'Claude Code',
    file: /\/\.(?:mcp|claude)\.json$/i,
    timeoutUnit: 1,
    variables: 'braced',
  },
  {
    name: 'VS Code',
    file: /\/(?:\.vscode|Code\/User)\/(?:mcp|settings)\.json$/i,
    variables: 'braced',
  },
  { name: 'Cursor', file: /\/\.cursor\/mcp\.json$/i, variables: 'braced' },
  { name: 'Cline', file: /\/cline_mcp_settings\.json$/i, timeoutUnit: 1000, variables: 'braced' },
  { name: 'Windsurf', file: /\/mcp_config\.json$/i, variables: 'braced' },
  { name: 'Gemini CLI', file: /\/\.gemini\/settings\.json$/i, timeoutUnit: 1, variables: 'bare' },
  { name: 'Codex', file: /\.toml$/i },
];

export function hostOfFile(absolutePath: string): Host | undefined {
  return HOSTS.find(({ file }) => file.test(absolutePath.replaceAll('\\', '/')));
}
