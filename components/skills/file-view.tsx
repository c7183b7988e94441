import { useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { ResultBody } from '@/components/call/result-body';
import { Pending } from '@/components/content/pending';
import { isReadOnly, wordingFor } from '@/components/content/read-only';
import { readResource, useCalls } from '@/components/state/calls';
import { useEvent } from '@/components/state/trace-queries';
import { Button } from '@/components/ui/button';
import { Facts } from '@/components/ui/facts';
import { Hint } from '@/components/ui/hint';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, t } from '@/lib/i18n/text';
import { subjectOf } from '@/lib/protocol/items';
import { outcomeIn } from '@/lib/protocol/tasks';
import type { CallState } from '@/lib/session/state';
import { contentFor, textOf } from '@/lib/skills/file-content';
import type { FileVerdict } from '@/lib/skills/verdict';
import { formatCount } from '@/lib/text/units';
import { SkillMarkdown } from './skill-markdown';
import { FileBadge } from './status-badges';

interface Props {
  connection: ConnectionState;
  file: FileVerdict;
  /** Shows the Markdown after the front matter, in place of the whole result. */
  isRendered?: boolean;
  /** Shown before the file's URI. */
  lead?: ReactNode;
}

/** The latest read of one of a skill's files. */
export function FileView({
  connection,
  file,
  isRendered = false,
  lead,
}: Props): ReactElement | null {
  const calls = useCalls(connection.id, subjectOf({ kind: 'resources', key: file.uri }));
  if (!calls) return null;
  const call = calls.at(-1);
  const read = !isReadOnly(connection) && (
    <Button
      look={call ? 'link' : 'primary'}
      disabled={connection.status !== 'Connected'}
      onClick={() => {
        readResource(connection.id, file.uri);
      }}
    >
      {call ? t`Read again` : t`Read`}
    </Button>
  );
  const isEarlier = call && call.phase !== 'running' && file.status === 'unread';
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-x-3 px-3.5 pt-1.5">
        {lead}
        <span className="code min-w-0 wrap-anywhere text-muted">
          <Visible>{file.uri}</Visible>
        </span>
        {isEarlier ? (
          <span className="text-warn">{t`Not compared with the present entry.`}</span>
        ) : (
          <FileBadge status={file.status} />
        )}
        {call && read}
      </div>
      {!isRendered && <Digests file={file} />}
      {!call ? (
        <Hint>
          {read
            ? t`A file is read only when you ask for it, as in a host.`
            : t`The trace has no read of this file.`}
          {read}
        </Hint>
      ) : call.phase === 'running' ? (
        <Pending>{localize(wordingFor(connection).awaitingServer)}</Pending>
      ) : (
        <Content connection={connection.id} call={call} uri={file.uri} isRendered={isRendered} />
      )}
    </>
  );
}

function Digests({ file }: { file: FileVerdict }): ReactElement {
  const describe = (digest: string | undefined, size: number | undefined): string | undefined =>
    [digest, size !== undefined && localize(formatCount(size, 'byte'))]
      .filter(Boolean)
      .join(', ') || undefined;
  return (
    <div className="shrink-0 px-3.5">
      <Facts
        facts={[
          [t`Listed`, describe(file.expectedDigest, file.expectedSize)],
          [t`Served`, describe(file.actualDigest, file.actualSize)],
        ]}
      />
    </div>
  );
}

function Content({
  connection,
  call,
  uri,
  isRendered,
}: {
  connection: string;
  call: CallState;
  uri: string;
  isRendered: boolean;
}): ReactElement {
  const tab = useState<string>();
  const { answer, id, method } = call.last;
  const { data: event } = useEvent(connection, isRendered ? answer : undefined);
  const text = useMemo(
    () =>
      event?.kind === 'frame'
        ? textOf(contentFor(outcomeIn(event.raw, { id, method }).result, uri))
        : undefined,
    [event, id, method, uri],
  );
  if (text !== undefined) return <SkillMarkdown text={text} />;
  return (
    <ResultBody connection={connection} call={call} previous={undefined} problems={[]} tab={tab} />
  );
}
