import { dirname, join } from 'node:path';
import type { ServerSpec } from '@/lib/target/spec';
import { namesIn } from '@/proxy/io/read-if-present';
import type { Environment } from './environment';

const SERVES_THROUGH_SDK = /^[ \t]*(?:from|import) +(?:mcp\.server|fastmcp)\b|\bmcp\.run\(/m;
const ONLY_IN_MCP_1 = /^(?:from|import) +mcp\.server\.fastmcp\b/m;
const IMPORTS_FASTMCP = /^[ \t]*(?:from|import) +fastmcp\b/m;

/** Variables that make a Python server easier to debug. Each is added only if it hides no fault. */
export function debuggingVariables(
  source: string,
  interpreter: string | undefined,
  { cleanEnv, stderrEncoding }: ServerSpec,
): Environment {
  // A server that writes its own messages has to flush and encode them itself.
  if (cleanEnv || !SERVES_THROUGH_SDK.test(source) || /\bstdin\b/.test(source)) return {};
  return {
    // With mcp 1, this shows a stray print at once instead of when the buffer fills. mcp 2
    // redirects stdout to stderr while it serves, so there this would hide a print that a host gets
    // at exit.
    ...((ONLY_IN_MCP_1.test(source) || hasMcp1(interpreter)) && { PYTHONUNBUFFERED: '1' }),
    // This keeps a Chinese traceback legible on Windows.
    ...(stderrEncoding === undefined && { PYTHONIOENCODING: 'utf-8' }),
    // FastMCP's own layout keeps only both ends of a stack, so it hides the user's line whenever a
    // library raised the exception.
    ...(IMPORTS_FASTMCP.test(source) && { FASTMCP_ENABLE_RICH_TRACEBACKS: 'false' }),
  };
}

/** Looks in the interpreter's usual package folders, since asking it would delay each start. */
function hasMcp1(interpreter: string | undefined): boolean {
  if (interpreter === undefined) return false;
  const folder = dirname(interpreter);
  const lib = join(folder, '..', 'lib');
  const libraries = [
    ...[folder, dirname(folder)].map((prefix) => join(prefix, 'Lib')),
    ...namesIn(lib)
      .filter((name) => name.startsWith('python'))
      .map((name) => join(lib, name)),
  ];
  return libraries.some((library) =>
    namesIn(join(library, 'site-packages')).some((name) => name.startsWith('mcp-1.')),
  );
}
