import type { ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { Visible } from '@/components/ui/visible';
import type { Changes } from '@/lib/host-chat/state';
import { t } from '@/lib/i18n/text';
import { excerpt } from '@/lib/text/plain';
import { formatCount } from '@/lib/text/units';
import { SETUP_TABS } from './setup-pane';

const NAMES_LENGTH = 300;

export type ShowSetup = (seq: number, tab?: string) => void;

interface Props {
  seq: number;
  changes: Changes;
  showSetup: ShowSetup;
}

export function ChangeNotes({ seq, changes, showSetup }: Props): ReactElement[] {
  return notesOn(changes).map(([text, tab], index) => (
    <p key={index} className="px-2.5 text-xs wrap-anywhere text-warn">
      <Visible>{text}</Visible>{' '}
      {tab && (
        <Button
          look="link"
          onClick={() => {
            showSetup(seq, tab);
          }}
        >
          {t`Show`}
        </Button>
      )}
    </p>
  ));
}

function notesOn(changes: Changes): [text: string, tab?: string][] {
  const { isRetry, isGuessed, lacksHistory, leftOut, systemSince, tools } = changes;
  const { added = [], removed = [], changed = [] } = tools ?? {};
  const list = (names: string[]): string => excerpt(names.join(', '), NAMES_LENGTH);
  const notes: [text: string | false | undefined, tab?: string][] = [
    [isRetry && t`The host sent the same messages again.`],
    [isGuessed && t`This request quotes the last reply, so it probably continues from a summary.`],
    [lacksHistory && t`This request continues a response that is not in this trace.`],
    [
      leftOut !== undefined &&
        t`The host left out or rewrote ${formatCount(leftOut, 'part')} of the history.`,
    ],
    [systemSince !== undefined && t`The system prompt changed.`, SETUP_TABS.system],
    [added.length > 0 && t`Now offered: ${list(added)}.`, SETUP_TABS.tools],
    [changed.length > 0 && t`Given a new definition: ${list(changed)}.`, SETUP_TABS.tools],
    [removed.length > 0 && t`No longer offered: ${list(removed)}.`, SETUP_TABS.tools],
  ];
  return notes.flatMap(([text, tab]): [string, string?][] => (text ? [[text, tab]] : []));
}
