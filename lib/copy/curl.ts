import { curlSteps, type CurlOption } from './curl-steps';
import { POWERSHELL, powerShellString, versionNote } from './powershell';
import { quotedWord } from './shell';
import { variablesNote, type Snippet } from './snippet';

const NEXT_LINE = ' \\\n  ';

/** For a POSIX shell. Only for Streamable HTTP, where the response to a POST carries the answer. */
export function asCurl(snippet: Snippet): string | undefined {
  const { config } = snippet;
  if (config.transport !== 'http') return undefined;
  const { common, handshake, later, request } = curlSteps(snippet, config);
  const written = ([flag, ...value]: CurlOption): string =>
    `${flag} ${value.map(quotedWord).join('')}`.trimEnd();
  const body = (json: string): string => written(['--data-raw', json]);
  const note = variablesNote(config, '#');
  if (!handshake) {
    const options = [...common.map(written), ...later.map(written), body(request)];
    return [...note, `curl ${options.join(NEXT_LINE)}`, ''].join('\n');
  }
  // For a server that keeps no sessions the variable is empty, and curl sends no header for it.
  const inSession = `mcp_post -H "$mcp_session" ${later.map(written).join(' ')}`;
  return [
    ...note,
    'mcp_post() {',
    `  curl ${[...common.map(written), '"$@"'].join(`${NEXT_LINE}  `)}`,
    '}',
    `mcp_session=$(mcp_post -i ${body(handshake.initialize)} | grep -i '^mcp-session-id:' | tr -d '\\r')`,
    `${inSession} ${body(handshake.initialized)}`,
    `${inSession} ${body(request)}`,
    '',
  ].join('\n');
}

/** The bodies go through standard input, where no version of PowerShell changes their quotes. */
export function asCurlInPowerShell(snippet: Snippet): string | undefined {
  const { config } = snippet;
  if (config.transport !== 'http') return undefined;
  const { common, handshake, later, request } = curlSteps(snippet, config);
  const list = (options: CurlOption[]): string[] => [
    ...options.map(([flag, ...value]) => {
      const items = [`'${flag}'`, ...(value.length > 0 ? [powerShellString(...value)] : [])];
      return `  ${items.join(', ')}`;
    }),
    ')',
  ];
  const post = (json: string): string => `${POWERSHELL.pipeFrom(json)} & $mcpCurl $mcpOptions`;
  return [
    ...variablesNote(config, '#'),
    ...versionNote([...common, ...later].flat(), POWERSHELL),
    // In Windows PowerShell the plain name is an alias of Invoke-WebRequest.
    '$mcpCurl = @(Get-Command curl -CommandType Application)[0]',
    '$mcpOptions = @(',
    ...list([...common, ...(handshake ? [] : later), ['--data-binary', '@-']]),
    ...(handshake
      ? [
          `$mcpHead = @(${post(handshake.initialize)} -i)`,
          '$mcpOptions += @(',
          "  $mcpHead -match '^mcp-session-id:' | ForEach-Object { '-H', $_ }",
          ...list(later),
          post(handshake.initialized),
        ]
      : []),
    post(request),
    '',
  ].join('\n');
}
