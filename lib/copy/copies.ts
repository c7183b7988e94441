import { ownParams } from '@/lib/protocol/envelope';
import { asCommand } from './command';
import { asCurl } from './curl';
import { asJsonRpc } from './json-rpc';
import { asPython } from './python';
import type { Snippet } from './snippet';
import { asTypeScript } from './typescript';

const FORMATS = {
  'JSON-RPC': asJsonRpc,
  'mcp-inspect': asCommand,
  curl: asCurl,
  TypeScript: asTypeScript,
  Python: asPython,
};

export interface Copy {
  format: string;
  text: string;
}

/** The request in each format that can express it. Its params may be those of a recorded one. */
export function copiesOf(recorded: Snippet): Copy[] {
  const snippet = { ...recorded, params: ownParams(recorded.params) };
  return Object.entries(FORMATS).flatMap(([format, write]) => {
    const text = write(snippet);
    return text === undefined ? [] : { format, text };
  });
}
