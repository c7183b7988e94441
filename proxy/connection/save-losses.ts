import { createHash } from 'node:crypto';
import type { SaveQuestion } from '@/lib/bridge/saving';
import type { SavedServer } from '@/lib/bridge/state';
import { InputError } from '@/lib/errors';
import { msg } from '@/lib/i18n/text';
import { differingKeys } from '@/lib/target/saved-entry';
import type { ServerSpec } from '@/lib/target/spec';
import { describeTarget, isSameTarget } from '@/lib/target/target';

/** Something that a save would replace, and that the user may not know of. */
export interface Loss {
  question: string;
  lost: SavedServer | ServerSpec;
}

export interface SaveRequest {
  name: string;
  formerName: string;
  spec: ServerSpec;
  /** The saved server that is being edited, as its editor last read or wrote it. */
  seen: { name: string; spec: ServerSpec } | undefined;
}

export class UnconfirmedSaveError extends InputError {
  constructor(readonly refusal: SaveQuestion) {
    super(refusal.question);
  }
}

/** What the save would remove from the file, which holds `servers`. */
export function lostEntries(servers: SavedServer[], request: SaveRequest): Loss[] {
  return servers
    .filter(({ name }) => name === request.name || name === request.formerName)
    .flatMap((lost) => {
      const question = questionAbout(lost, request);
      return question === undefined ? [] : [{ question, lost }];
    });
}

function questionAbout(stored: SavedServer, { spec, seen }: SaveRequest): string | undefined {
  const { name } = stored;
  if (name === seen?.name) {
    if ('fault' in stored || differingKeys(seen.spec, stored.spec).length > 0)
      return msg`The saved server “${name}” was changed elsewhere. Replace those changes?`;
    if (isSameTarget(stored.spec.target, spec.target)) return undefined;
  }
  const about = 'spec' in stored ? ` (${describeTarget(stored.spec.target)})` : '';
  return msg`Replace the saved server “${name}”${about}?`;
}

/** Throws unless nothing is lost, or `confirmed` is the token of exactly these losses. */
export function requireConfirmed(losses: Loss[], confirmed: string | undefined): void {
  const token = createHash('sha256').update(JSON.stringify(losses)).digest('base64');
  if (losses.length === 0 || token === confirmed) return;
  const question = losses.map((loss) => loss.question).join('\n\n');
  throw new UnconfirmedSaveError({ question, token });
}
