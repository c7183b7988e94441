import type { ReactElement } from 'react';
import { ProblemNotes } from '@/components/content/problem-notes';
import { CardLine } from '@/components/conversation/card-line';
import { FoldedText } from '@/components/conversation/parts-view';
import { showNotice } from '@/components/state/notices';
import { openRelatedTrace, useServerSide } from '@/components/state/timeline';
import { Badge } from '@/components/ui/badge';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import type { CallPlace } from '@/lib/bridge/chat-contract';
import { localize, t } from '@/lib/i18n/text';
import { FAILED_STATUSES } from '@/lib/session/rows';
import { statusWord } from '@/lib/session/status-words';
import { formatDuration } from '@/lib/text/units';
import { LINK_NOTES } from '@/lib/timeline/state';

/** The part of a call's card that comes from the server's trace. */
export function ServerSideView({
  connection,
  place,
}: {
  connection: string;
  place: CallPlace;
}): ReactElement | null {
  const side = useServerSide(connection, place);
  if (!side) return null;
  const { trace, tool, link, sent, problems } = side;
  const { status, duration } = sent?.row ?? {};
  return (
    <>
      <CardLine label={t`At the server`}>
        <p className="flex flex-wrap items-baseline gap-x-2 text-xs leading-5 wrap-anywhere">
          <span>
            <Visible>{trace.name}</Visible>:{' '}
            <span className="code">
              <Visible>{tool}</Visible>
            </span>
          </span>
          {status && (
            <Badge tone={FAILED_STATUSES.includes(status) ? 'bad' : 'neutral'}>
              {statusWord(status)}
            </Badge>
          )}
          {duration !== undefined && <span className="text-muted">{formatDuration(duration)}</span>}
          <span className={sent || link === 'awaited' ? 'text-muted' : 'text-warn'}>
            {localize(LINK_NOTES[link])}
          </span>
          <Button
            look="quiet"
            className="ml-auto"
            onClick={() => void openRelatedTrace(connection, trace.path, side).catch(showNotice)}
          >
            {sent ? t`Show tools/call` : t`Open the server’s trace`}
          </Button>
        </p>
      </CardLine>
      {sent?.arguments !== undefined && (
        <CardLine label={t`The host sent`}>
          <FoldedText text={sent.arguments} />
        </CardLine>
      )}
      {sent?.outcome !== undefined && (
        <CardLine label={t`The server returned`}>
          <pre className="code line-clamp-6 wrap-anywhere whitespace-pre-wrap">{sent.outcome}</pre>
        </CardLine>
      )}
      <ProblemNotes problems={problems} />
    </>
  );
}
