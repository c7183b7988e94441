import { msg } from '@/lib/i18n/text';
import type { ExitHint } from '../hint';

/** Errors from `server_objects.py`. Each ends with its own fix, which is repeated here to be translated. */
export const NO_SERVER_HINTS: ExitHint[] = [
  {
    pattern: /has no MCP server named [^.]+\. Name one of its servers: (.+)/,
    explain: ([servers = '']) => msg`Name one of its servers: ${servers}`,
  },
  {
    pattern: /has no MCP server named [^.]+\. If a function [^:]+: (.+)/,
    explain: ([functions = '']) =>
      msg`If a function makes or runs the server, name that function: ${functions}`,
  },
  {
    pattern: /has no MCP server named [^.]+\. Name the file/,
    explain: () =>
      msg`Name the file that makes the server, or assign the server to mcp at the top level.`,
  },
  {
    pattern: /, which is not an MCP server\. Return the server/,
    explain: () => msg`Return the server from it, or name another function.`,
  },
];
