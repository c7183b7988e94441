import type { Part } from '@/lib/model/api';
import type { Piece } from './pieces';
import type { Addition } from './state';

/** Hosts' tags have names of several words, which sets them apart from HTML that a user pastes. */
const OPENING_TAG = /^<(task|feedback|answer|[a-z]+(?:[_ -][a-z]+)+)(?: [\w-]+="[^"\n]*")*>/i;
const CLOSING_TAG = /<\/([a-z]+(?:[_-][a-z]+)+)>$/i;
const USERS_TAG = /^(?:task|feedback|answer|user_(?:input|message|query|request))$/i;
/** Codex's project instructions, and the Cline extension's results and reminders. */
const UNTAGGED_CONTEXT =
  /^(?:# AGENTS\.md instructions|\[\w+(?: for .*)?\] Result:|# task_progress|# TODO LIST)/;
const MEDIA_HEADING = /^\W?(?:attached|images?)\b.{0,120}\b(?:tool|returned)\b.{0,20}$/i;

/**
 * The pieces at these places, as they are shown. No API marks what a host adds to the user's words,
 * so that is told by its tags, and by how it hands over a result's images.
 */
export function additionsOf(pieces: readonly Piece[], places: readonly number[]): Addition[] {
  return places.flatMap((place): Addition[] => {
    const piece = pieces[place];
    if (!piece) return [];
    if (piece.role === 'result')
      return [{ role: 'result', name: piece.output.name, parts: piece.output.parts }];
    if (piece.role === 'call')
      return [{ role: 'assistant', name: piece.call.name, parts: partsOf(piece.call.arguments) }];
    const { role, part } = piece;
    if (role !== 'user') return [{ role, parts: [part] }];
    const plain = carriesMedia(pieces, place) ? 'context' : 'user';
    return part.type === 'text' ? splitText(part.text, plain) : [{ role: plain, parts: [part] }];
  });
}

/** Some APIs take no image in a result, so a host sends it in a user's message after the result. */
function carriesMedia(pieces: readonly Piece[], place: number): boolean {
  let before = place - 1;
  while (pieces[before]?.role === 'user') before--;
  const first = pieces[before + 1];
  if (pieces[before]?.role !== 'result' || first?.role !== 'user') return false;
  return first.part.type === 'image' || MEDIA_HEADING.test(first.part.text);
}

/** Takes the tagged blocks off both ends of a text. `plain` is the role of what is left. */
function splitText(text: string, plain: Addition['role']): Addition[] {
  const [leading, trailing]: [Addition[], Addition[]] = [[], []];
  let rest = text.trim();
  if (UNTAGGED_CONTEXT.test(rest)) return [{ role: 'context', parts: partsOf(text) }];
  for (let tag = OPENING_TAG.exec(rest); tag?.[1]; tag = OPENING_TAG.exec(rest)) {
    const [name, close] = [tag[1], `</${tag[1]}>`];
    const end = rest.indexOf(close);
    if (end < 0) break;
    leading.push(
      USERS_TAG.test(name)
        ? { role: 'user', parts: partsOf(rest.slice(tag[0].length, end).trim()) }
        : { role: 'context', name, parts: partsOf(rest.slice(0, end + close.length)) },
    );
    rest = rest.slice(end + close.length).trimStart();
  }
  for (let name = closingTagOf(rest); name; name = closingTagOf(rest)) {
    const start = rest.lastIndexOf(`\n<${name}>`);
    if (start < 0 || USERS_TAG.test(name)) break;
    trailing.push({ role: 'context', name, parts: partsOf(rest.slice(start + 1)) });
    rest = rest.slice(0, start).trimEnd();
  }
  const middle = rest ? [{ role: plain, parts: partsOf(rest) }] : [];
  return [...leading, ...middle, ...trailing.reverse()];
}

function closingTagOf(text: string): string | undefined {
  return CLOSING_TAG.exec(text.slice(text.lastIndexOf('</')))?.[1];
}

function partsOf(text: string): Part[] {
  return [{ type: 'text', text }];
}
