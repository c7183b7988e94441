import type { ReactElement } from 'react';
import { readResource } from '@/components/state/calls';
import { goTo, useRoute } from '@/components/state/route';
import { Button } from '@/components/ui/button';
import { Paged } from '@/components/ui/paged';
import { Visible } from '@/components/ui/visible';
import type { ConnectionState } from '@/lib/bridge/state';
import { t } from '@/lib/i18n/text';
import type { FileVerdict } from '@/lib/skills/verdict';
import { excerpt } from '@/lib/text/plain';
import { formatBytes } from '@/lib/text/units';
import { FileView } from './file-view';
import { FileBadge } from './status-badges';

const FILES_PER_PAGE = 200;

interface Props {
  connection: ConnectionState;
  files: FileVerdict[];
  isDynamic: boolean;
}

/** A skill's files, or the one that was opened from among them. */
export function FileList({ connection, files, isDynamic }: Props): ReactElement {
  const { result: openUri } = useRoute(['result']);
  const opened = files.find(({ uri }) => uri === openUri);
  if (opened) {
    const back = (
      <Button
        look="link"
        onClick={() => {
          goTo({ result: undefined });
        }}
      >
        {t`All files`}
      </Button>
    );
    return <FileView key={opened.uri} connection={connection} file={opened} lead={back} />;
  }
  return (
    <div role="group" aria-label={t`Files of the skill`} className="py-1">
      <Paged key={files.length} items={files} pageSize={FILES_PER_PAGE}>
        {({ uri, path, expectedSize, status }, index) => (
          <button
            key={index}
            type="button"
            className="flex w-full items-center gap-3 px-3.5 py-1 text-left hover:bg-shade"
            onClick={() => {
              goTo({ result: uri });
              if (connection.status === 'Connected') readResource(connection.id, uri);
            }}
          >
            <span className="code min-w-0 flex-1 truncate text-accent">
              <Visible>{excerpt(path ?? uri, 300)}</Visible>
            </span>{' '}
            <span className="text-xs text-muted">
              {expectedSize !== undefined && formatBytes(expectedSize)}
            </span>{' '}
            <span className="flex w-28 justify-end">
              <FileBadge status={status} />
            </span>
          </button>
        )}
      </Paged>
      {isDynamic && (
        <p className="px-3.5 py-1 text-muted">
          {t`The entry lists no files. If the server declares directoryRead, Verify finds them.`}
        </p>
      )}
    </div>
  );
}
