import type { ReactElement } from 'react';
import { MessageView } from '@/components/conversation/message-view';
import { PartsView } from '@/components/conversation/parts-view';
import { Paged } from '@/components/ui/paged';
import { Visible } from '@/components/ui/visible';
import type { Addition } from '@/lib/host-chat/state';
import { localize, msg } from '@/lib/i18n/text';
import { imagesOf, textOf } from '@/lib/model/writing';
import { excerpt } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';
import { Fold } from './fold';

const RUNS_PER_PAGE = 40;
const PREVIEW_LENGTH = 160;

const TITLES: Record<Exclude<Addition['role'], 'user'>, string> = {
  context: msg`Added by the host`,
  system: msg`System message`,
  assistant: msg`Given as the model’s earlier reply`,
  result: msg`Result of an earlier call`,
};

/** The user's words are open. All else that a request adds is folded. */
export function AdditionsView({
  seq,
  additions,
}: {
  seq: number;
  additions: Addition[];
}): ReactElement {
  return (
    <Paged items={runsOf(additions)} pageSize={RUNS_PER_PAGE}>
      {({ role, name, parts }, index) =>
        role === 'user' ? (
          <MessageView key={index} message={{ kind: 'message', seq, parts }} />
        ) : (
          <div key={index} className="px-2.5 text-xs">
            <Fold
              title={localize(TITLES[role])}
              detail={<Visible>{previewOf({ role, name, parts })}</Visible>}
              aside={sizeOf({ role, parts })}
            >
              <PartsView parts={parts} />
            </Fold>
          </div>
        )
      }
    </Paged>
  );
}

/** Joins the user's parts that follow each other, and the host's context likewise. */
function runsOf(additions: Addition[]): Addition[] {
  const runs: Addition[] = [];
  for (const { role, name, parts } of additions) {
    const last = runs.at(-1);
    if (last?.role === role && (role === 'user' || role === 'context')) last.parts.push(...parts);
    else runs.push({ role, name, parts: [...parts] });
  }
  return runs;
}

function previewOf({ role, name, parts }: Addition): string {
  const start = excerpt(textOf(parts), PREVIEW_LENGTH);
  return name && role !== 'context' ? `${name} ${start}` : start;
}

function sizeOf({ parts }: Addition): string {
  const [characters, images] = [textOf(parts).length, imagesOf(parts).length];
  return [
    characters > 0 && localize(formatCount(characters, 'character')),
    images > 0 && localize(formatCount(images, 'image')),
  ]
    .filter(Boolean)
    .join(' · ');
}
