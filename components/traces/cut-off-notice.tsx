import type { ReactElement } from 'react';
import { FoldedCallout } from '@/components/ui/callout';
import type { ConnectionState } from '@/lib/bridge/state';
import { localize, msg, t } from '@/lib/i18n/text';

const WORDING = {
  line: {
    title: msg`This trace is cut off: its last line is incomplete.`,
    causes: msg`The file was copied only in part, its disk was full, or its recorder was killed.`,
  },
  run: {
    title: msg`This trace is cut off before the end of its session.`,
    causes: msg`It was exported with a filter or while the server ran, it was copied only in part, or its recorder was killed.`,
  },
};

export function CutOffNotice({ connection }: { connection: ConnectionState }): ReactElement | null {
  const cutOff = connection.recording?.cutOff;
  if (!cutOff) return null;
  const { title, causes } = WORDING[cutOff];
  return (
    <FoldedCallout tone="warn" title={localize(title)} className="m-2">
      <p>{t`${causes} A request that has no answer here may have been answered later.`}</p>
    </FoldedCallout>
  );
}
