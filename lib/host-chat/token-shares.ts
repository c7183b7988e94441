import { stringifyJson } from '@/lib/json/text';
import { estimateTokens } from '@/lib/model/tokens';
import { declarationOf, imagesOf, textOf } from '@/lib/model/writing';
import { partsOfPiece, piecesOf } from './pieces';
import type { HostRequest, HostTool } from './request';
import type { HostSetup, TokenShares } from './state';

export function tokensOfTool(tool: HostTool): number {
  return estimateTokens(stringifyJson(declarationOf(tool, 'parameters')));
}

/** A tool that a text describes is counted with that text. */
export function tokenSharesOf(request: HostRequest, tools: HostSetup['tools']): TokenShares {
  const texts = { messages: new Array<string>(), results: new Array<string>() };
  let images = 0;
  for (const piece of piecesOf(request.messages)) {
    if (piece.role === 'call') {
      texts.messages.push(piece.call.name, piece.call.arguments);
      continue;
    }
    const parts = partsOfPiece(piece);
    texts[piece.role === 'result' ? 'results' : 'messages'].push(textOf(parts));
    images += imagesOf(parts).length;
  }
  const namespaces = request.namespaces.map(({ description }) => description ?? '').join('\n');
  return {
    system: estimateTokens(request.system),
    tools: tools.reduce(
      (sum, { source, tokens }) => sum + (source === 'api' ? tokens : 0),
      estimateTokens(namespaces),
    ),
    messages: estimateTokens(texts.messages.join('\n')),
    results: estimateTokens(texts.results.join('\n')),
    images,
  };
}
