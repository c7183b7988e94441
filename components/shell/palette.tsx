import { Command } from 'cmdk';
import { useRef, useState, type ReactElement } from 'react';
import { Modal } from '@/components/ui/modal';
import { t } from '@/lib/i18n/text';
import { bestMatches } from '@/lib/text/best-matches';
import { excerpt } from '@/lib/text/plain';
import { useCommands, type PaletteCommand, type PaletteScope } from './palette-commands';

const MAX_SHOWN = 50;

export function Palette({
  onClose,
  ...scope
}: PaletteScope & { onClose: () => void }): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  const [query, setQuery] = useState('');
  const matches = bestMatches(useCommands(scope), query);
  // Commands load while the palette is open, so a pick lasts only while the best match is the same.
  const [picked, pick] = useState<{ id: string; whenBest: string | undefined }>();
  const best = matches[0]?.id;
  const choose = ({ run }: PaletteCommand): void => {
    // Close first: closing restores the focus, which the command may then move.
    dialog.current?.close();
    onClose();
    run();
  };
  return (
    <Modal ref={dialog} label={t`Command palette`} onClose={onClose}>
      <Command
        label={t`Search tools, servers and actions`}
        shouldFilter={false}
        vimBindings={false}
        value={(picked?.whenBest === best ? picked?.id : best) ?? ''}
        onValueChange={(id) => {
          pick({ id, whenBest: best });
        }}
      >
        <Command.Input
          value={query}
          onValueChange={setQuery}
          placeholder={t`Search tools, servers and actions`}
          className="h-10 w-full border-b px-3.5 outline-none"
        />
        <Command.List label={t`Matches`} className="max-h-[50vh] overflow-auto p-1">
          {matches.slice(0, MAX_SHOWN).map((command) => (
            <Command.Item
              key={command.id}
              value={command.id}
              className="flex h-7 cursor-pointer items-center gap-2 rounded px-2.5 aria-selected:bg-selected"
              onSelect={() => {
                choose(command);
              }}
            >
              <span className="max-w-[70%] shrink-0 truncate">{excerpt(command.name, 200)}</span>
              <span className="truncate text-xs text-muted">{excerpt(command.about, 200)}</span>
              <span className="ml-auto shrink-0 text-xs text-muted">{command.kind}</span>
            </Command.Item>
          ))}
        </Command.List>
        {matches.length === 0 && <p className="px-3.5 pb-3 text-muted">{t`Nothing matches.`}</p>}
        {matches.length > MAX_SHOWN && (
          <p className="border-t px-3.5 py-1.5 text-xs text-muted">
            {t`Type to find among ${matches.length - MAX_SHOWN} more.`}
          </p>
        )}
      </Command>
    </Modal>
  );
}
