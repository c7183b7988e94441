import { Search } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import { useCommandKeyLabel, useShortcut } from '@/components/ui/shortcuts';
import type { PaletteScope } from './palette-commands';
import { Palette } from './palette';

export function PaletteButton(scope: PaletteScope): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const commandKey = useCommandKeyLabel();
  useShortcut('k', () => {
    setOpen(!isOpen);
  });
  return (
    <>
      <Button
        aria-label="Search"
        aria-keyshortcuts="Control+K Meta+K"
        className="text-muted!"
        onClick={() => {
          setOpen(true);
        }}
      >
        <Search size={13} className="xl:hidden" />
        <span className="max-xl:hidden">Search or run…</span>{' '}
        <span className="narrow:hidden">{commandKey} K</span>
      </Button>
      {isOpen && (
        <Palette
          {...scope}
          onClose={() => {
            setOpen(false);
          }}
        />
      )}
    </>
  );
}
