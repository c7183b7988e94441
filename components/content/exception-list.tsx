import clsx from 'clsx';
import { useState, type ReactElement } from 'react';
import { storeText, useStoredText } from '@/components/state/stored-text';
import { DisclosureButton } from '@/components/ui/disclosure-button';
import { Visible } from '@/components/ui/visible';
import { localize, t, tAs } from '@/lib/i18n/text';
import { editorAddress, EDITORS, type Editor } from '@/lib/traceback/editors';
import {
  countOfFrames,
  hiddenFramesNote,
  mainFrames,
  placeOf,
  type StackFrame,
} from '@/lib/traceback/exception';
import type { ShownException } from '@/lib/traceback/exceptions-in';

const EDITOR_KEY = 'mcp-inspect.editor';

/** Exceptions that a server has logged, each with links to the user's own lines. */
export function ExceptionList({
  exceptions,
}: {
  exceptions: ShownException[];
}): ReactElement | null {
  const stored = useStoredText(EDITOR_KEY);
  const editor = EDITORS.find((known) => known === stored) ?? 'VS Code';
  if (exceptions.length === 0) return null;
  return (
    <div className="space-y-1.5">
      {exceptions.map((exception, index) => (
        <Exception key={index} exception={exception} editor={editor} />
      ))}
      <label className="flex items-center gap-1.5 text-xs text-muted">
        {t`Open files in`}
        <select
          aria-label={t`Open files in`}
          className="control min-h-6 w-auto border-line px-1 py-0"
          value={editor}
          onChange={({ target }) => {
            storeText(EDITOR_KEY, target.value);
          }}
        >
          {EDITORS.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </label>
    </div>
  );
}

function Exception({
  exception,
  editor,
}: {
  exception: ShownException;
  editor: Editor;
}): ReactElement {
  const { label, summary, frames } = exception;
  const [isUnfolded, setUnfolded] = useState(false);
  const main = mainFrames(exception, label === undefined);
  const note = label === undefined ? hiddenFramesNote(exception) : undefined;
  const folded = frames.filter((frame) => !main.includes(frame));
  // The button stays above the frames that it adds, so it never moves from under the pointer.
  return (
    <div className="code wrap-anywhere">
      <p className={clsx('whitespace-pre-wrap', !label && 'font-bold text-bad')}>
        {label && <span className="font-sans text-muted">{localize(label)}: </span>}
        <bdi>
          <Visible>{summary}</Visible>
        </bdi>
      </p>
      <div className="pl-3">
        {note && <p className="font-sans text-muted">{localize(note)}</p>}
        <Frames frames={main} editor={editor} />
        {folded.length > 0 && (
          <DisclosureButton className="font-sans" isOpen={isUnfolded} onChange={setUnfolded}>
            {localize(countOfFrames(folded))}
          </DisclosureButton>
        )}
        {isUnfolded && <Frames frames={folded} editor={editor} />}
      </div>
    </div>
  );
}

function Frames({ frames, editor }: { frames: StackFrame[]; editor: Editor }): ReactElement[] {
  return frames.map((frame, index) => {
    const address = editorAddress(editor, frame);
    return (
      <div key={index}>
        <a
          href={address}
          dir="ltr"
          title={address && t`Open in ${editor}`}
          className={clsx(address && 'text-accent underline')}
        >
          {placeOf(frame)}
        </a>
        {frame.name && (
          <bdi className="text-muted">
            <Visible> {tAs('a stack frame’s function')`in ${frame.name}`}</Visible>
          </bdi>
        )}
        {frame.code && <p className="pl-3">{frame.code}</p>}
      </div>
    );
  });
}
