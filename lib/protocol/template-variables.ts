import type { Json, JsonObject } from '@/lib/json/value';
import { expandTemplate } from './argument-schemas';

/** The operators whose own character starts their expansion. */
const LEAD = /^\{([#./;?&])/;

/**
 * The variables that expand `template` to `uri`, or undefined if none were found. It makes one
 * pass, since a pattern that is built from a server's template could backtrack without end.
 */
export function variablesIn(uri: string, template: string): JsonObject | undefined {
  const pieces = template.split(/(\{[^{}]+\})/).filter(Boolean);
  const found: [string, Json][] = [];
  let rest = uri;
  try {
    for (const [index, piece] of pieces.entries()) {
      const end = isExpression(piece) ? endOf(rest, piece, pieces.slice(index + 1)) : piece.length;
      if (isExpression(piece)) found.push(...readExpression(piece, rest.slice(0, end)));
      rest = rest.slice(end);
    }
    const variables = Object.fromEntries(found);
    // A client may leave characters unescaped, such as Chinese ones.
    const isSame = decodeURI(expandTemplate(template, variables)) === decodeURI(uri);
    return isSame ? variables : undefined;
  } catch (error) {
    if (error instanceof URIError) return undefined;
    throw error;
  }
}

function isExpression(piece: string): boolean {
  return /^\{[^{}]+\}$/.test(piece);
}

/** An expansion ends where the first of the later pieces begins. Unset ones leave no mark. */
function endOf(text: string, expression: string, later: string[]): number {
  const lead = LEAD.exec(expression)?.[1] ?? '';
  if (!text.startsWith(lead)) return 0;
  let end = text.length;
  for (const [index, piece] of later.entries()) {
    if (!isExpression(piece)) {
      const isLast = index === later.length - 1;
      const start = isLast ? text.lastIndexOf(piece) : text.indexOf(piece, lead.length);
      return Math.min(end, Math.max(start, 0));
    }
    const mark = LEAD.exec(piece)?.[1];
    const start = mark === undefined ? -1 : text.indexOf(mark, lead.length);
    if (start >= 0) end = Math.min(end, start);
  }
  return end;
}

function readExpression(expression: string, text: string): [string, Json][] {
  if (text === '') return [];
  const [, operator = '', list = ''] = /^\{([+#./;?&]?)(.*)\}$/s.exec(expression) ?? [];
  const separator = /[./;]/.test(operator) ? operator : /[?&]/.test(operator) ? '&' : ',';
  const decode = /[+#]/.test(operator) ? decodeURI : decodeURIComponent;
  const parts = text.slice(LEAD.test(expression) ? 1 : 0).split(separator);
  const variables = list.split(',');
  return variables.flatMap((variable, index): [string, Json][] => {
    const name = variable.replace(/\*$|:\d+$/, '');
    const own = /[;?&]/.test(operator)
      ? parts.flatMap((part) => (part.startsWith(`${name}=`) ? part.slice(name.length + 1) : []))
      : parts.slice(index, index === variables.length - 1 ? undefined : index + 1);
    if (own.length === 0) return [];
    const isList = variable.endsWith('*') && operator !== '' && own.length > 1;
    return [[name, isList ? own.map(decode) : decode(own.join(separator))]];
  });
}
