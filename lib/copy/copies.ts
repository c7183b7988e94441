import { ownParams } from '@/lib/protocol/envelope';
import { asCommand } from './command';
import { asCurl, asCurlInPowerShell } from './curl';
import { escapeHidden } from './hidden-characters';
import { asJsonRpc } from './json-rpc';
import { POWERSHELL } from './powershell';
import { asPython } from './python';
import { POSIX } from './shell';
import type { Snippet } from './snippet';
import { asTypeScript } from './typescript';

const FORMATS: Record<string, (snippet: Snippet) => string | undefined> = {
  'JSON-RPC': asJsonRpc,
  'mcp-inspect': (snippet) => asCommand(snippet, POSIX),
  'mcp-inspect (PowerShell)': (snippet) => asCommand(snippet, POWERSHELL),
  curl: asCurl,
  'curl (PowerShell)': asCurlInPowerShell,
  TypeScript: asTypeScript,
  Python: asPython,
};

export interface Copy {
  format: string;
  text: string;
}

/** The request in each format that can express it. Params that our client added are removed. */
export function copiesOf(recorded: Snippet): Copy[] {
  const snippet = { ...recorded, params: ownParams(recorded.params) };
  return Object.entries(FORMATS).flatMap(([format, write]) => {
    const text = write(snippet);
    // The shells have quoted such characters in their own way, so none is left in their texts.
    return text === undefined ? [] : { format, text: escapeHidden(text) };
  });
}
