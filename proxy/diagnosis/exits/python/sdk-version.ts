import { dirname } from 'node:path';
import { msg } from '@/lib/i18n/text';
import type { ExitHint } from '../hint';
import { howToInstall } from './install';
import { askPython } from './interpreter';
import { tracebackFiles, isLibrary } from './traceback';

/** An API that only one major version of `mcp` has, and how to rewrite it for the other version. */
interface Difference {
  pattern: RegExp;
  writtenFor: 1 | 2;
  rewrite: string;
}

const DIFFERENCES: Difference[] = [
  {
    pattern: /No module named 'mcp\.server\.fastmcp|cannot import name 'FastMCP' from 'mcp\.server/,
    writtenFor: 1,
    rewrite: msg`Write "from mcp.server.mcpserver import MCPServer", and MCPServer in place of FastMCP. Context and Image are in that module too.`,
  },
  {
    pattern:
      /MCPServer\.__init__\(\) got an unexpected keyword argument '(?:host|port|stateless_http|json_response|streamable_http_path|sse_path|message_path|transport_security)'/,
    writtenFor: 1,
    rewrite: msg`Move that argument from MCPServer(…) to run(…).`,
  },
  {
    pattern:
      /'Server' object has no attribute '(?:(?:list|call|read|get)_(?:tool|resource|prompt)\w*)'/,
    writtenFor: 1,
    rewrite: msg`In place of its decorators, pass the handlers to the server, as in Server(name, on_list_tools=…, on_call_tool=…). Each takes (ctx, params), and returns a whole result.`,
  },
  {
    pattern: /cannot import name 'McpError' from 'mcp/,
    writtenFor: 1,
    rewrite: msg`Write MCPError(code, message) in place of McpError(ErrorData(…)).`,
  },
  {
    pattern:
      /No module named 'mcp\.server\.mcpserver|cannot import name 'MCPServer' from 'mcp\.server/,
    writtenFor: 2,
    rewrite: msg`Write "from mcp.server.fastmcp import FastMCP", and FastMCP in place of MCPServer. Context and Image are in that module too.`,
  },
  {
    pattern: /FastMCP\.run\(\) got an unexpected keyword argument '(?:host|port)'/,
    writtenFor: 2,
    rewrite: msg`Move host and port from run(…) to FastMCP(…).`,
  },
  {
    pattern: /Server\.__init__\(\) got an unexpected keyword argument 'on_\w+'/,
    writtenFor: 2,
    rewrite: msg`Register the handlers with decorators, such as @server.list_tools().`,
  },
];

const misplacedClass: ExitHint = {
  pattern: /cannot import name '(?:FastMCP|MCPServer)' from 'mcp' /,
  async explain(_, failed) {
    const version = (await askPython(failed, ['mcp']))?.modules.mcp?.distribution?.version;
    if (version === undefined) return undefined;
    const [module, name] = version.startsWith('1.')
      ? ['fastmcp', 'FastMCP']
      : ['mcpserver', 'MCPServer'];
    return msg`In the installed mcp ${version}, the server class is ${name}. Write "from mcp.server.${module} import ${name}".`;
  },
};

function hintOf({ pattern, writtenFor, rewrite }: Difference): ExitHint {
  return {
    pattern,
    async explain(_, failed) {
      const python = await askPython(failed, ['mcp', 'fastmcp']);
      const { distribution, path } = python?.modules.mcp ?? {};
      if (!python || !distribution) return undefined;
      const [{ executable }, { version }] = [python, distribution];
      if (/^(?:0|1\.[01])\./.test(version) && writtenFor === 1)
        return msg`${executable} has mcp ${version}, which is too old for this code. To upgrade it, ${howToInstall('mcp>=1.2,<2', python, failed)}`;
      if (Number.parseInt(version) === writtenFor) return undefined;

      // Each version of the package fastmcp works with only one major version of mcp.
      const pin = python.modules.fastmcp?.distribution
        ? ''
        : ` ${msg`Or, to use mcp ${writtenFor}, ${howToInstall(writtenFor === 1 ? 'mcp<2' : 'mcp>=2', python, failed)}`}`;
      const caller = tracebackFiles(failed).findLast(
        (file) => !path || !dirname(file).startsWith(path),
      );
      return caller && isLibrary(caller)
        ? msg`${executable} has mcp ${version}, and the installed ${caller} is written for mcp ${writtenFor}. Upgrade that package.` +
            pin
        : msg`${executable} has mcp ${version}, and the code is written for mcp ${writtenFor}. ${rewrite + pin}`;
    },
  };
}

export const SDK_VERSION_HINTS: ExitHint[] = [...DIFFERENCES.map(hintOf), misplacedClass];
