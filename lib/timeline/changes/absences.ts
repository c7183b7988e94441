import { HOST_PROFILES } from '@/lib/host-profiles';
import { msg } from '@/lib/i18n/text';
import { HOST_CHANGES } from '@/lib/rules/host-changes';
import { quoted } from '@/lib/text/plain';
import { formatInteger } from '@/lib/text/units';
import type { ModelTurn } from '../model-record';
import { collides } from '../names';
import type { Sighting } from '../sightings';
import type { Tool } from '../tools';
import { lengthOfStartIn, wordingOf } from '../wording';
import type { PlacedChange } from './change';

/** A match that is shorter than this may be chance. */
const TELLING_LENGTH = 20;
const NAME_LENGTH = 130;

/** How much of the start of a text is anywhere in a request, as a share of its wording. */
export type ShareIn = (turn: ModelTurn, text: string) => number;

export function shareOfStart(request: string, text: string): number {
  const wording = wordingOf(text);
  const length = lengthOfStartIn(request, wording);
  if (length === wording.length) return 1;
  return length < TELLING_LENGTH ? 0 : length / wording.length;
}

/** Whether a request describes the tool in a text that no reader knows as a list of tools. */
export function isDescribedIn(turn: ModelTurn, { description }: Tool, shareIn: ShareIn): boolean {
  return description !== '' && shareIn(turn, description) === 1;
}

/** The tools that no request offered, although it offered others of the same server. */
export function lostTools(sightings: Sighting[], shareIn: ShareIn): PlacedChange[] {
  const known = new Set(
    sightings.flatMap(({ matches }) => matches.map(({ listed }) => listed.name)),
  );
  return sightings.flatMap(({ listing, matches, turn }) =>
    listing.tools.flatMap((tool): PlacedChange[] => {
      if (known.has(tool.name)) return [];
      known.add(tool.name);
      const place = { rule: HOST_CHANGES.notOffered, row: turn.row };
      const name = quoted(tool.name, NAME_LENGTH);
      const rival = matches.find(({ listed, offered }) =>
        collides(tool.name, listed.name, offered.name),
      );
      if (rival && !keepsNamesApart(turn))
        return [
          {
            ...place,
            detail: msg`The host turns both ${name} and ${quoted(rival.listed.name, NAME_LENGTH)} into ${quoted(rival.offered.name, NAME_LENGTH)}, and the model got only one tool of that name.`,
            fix: msg`Give each tool a short name that uses only A-Z, a-z, 0-9, _ and -. Any other name can go in its title and description.`,
          },
        ];
      if (turn.offer.canSearch || isDescribedIn(turn, tool, shareIn)) return [];
      const detail = msg`The server listed ${name}, and no request offered it, although other tools of that server were offered. The traces do not show why.`;
      return [{ ...place, detail }];
    }),
  );
}

/** Whether the host is known to give distinct names to tools whose names would collide. */
function keepsNamesApart({ host }: ModelTurn): boolean {
  return HOST_PROFILES.some((profile) => profile.id === host && 'distinctNameFor' in profile);
}

export function droppedInstructions(sightings: Sighting[], shareIn: ShareIn): PlacedChange[] {
  const texts = new Set(sightings.map(({ listing }) => listing.instructions));
  return [...texts].flatMap((text) => {
    const all = sightings.filter(({ listing }) => listing.instructions === text);
    const [first] = all;
    if (!first || all.some(({ turn }) => shareIn(turn, text) === 1)) return [];
    const share = Math.max(...all.map(({ turn }) => shareIn(turn, text)));
    const server = quoted(first.server.name);
    const detail =
      share === 0
        ? msg`The model got the tools of ${server} without the instructions ${quoted(text)} that came with them.`
        : msg`The instructions of ${server} have ${formatInteger(text.length)} characters, and differ from what the model got after the first ${Math.floor(share * 100)}%.`;
    return { rule: HOST_CHANGES.instructionsDropped, row: first.turn.row, detail };
  });
}
