import { Search } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { Button } from '@/components/ui/button';
import type { PaletteScope } from './palette-commands';
import { Palette } from './palette';

export function PaletteButton(scope: PaletteScope): ReactElement {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const toggle = (event: KeyboardEvent): void => {
      const { key, ctrlKey, metaKey, shiftKey, altKey } = event;
      if (!(ctrlKey || metaKey) || shiftKey || altKey || key.toLowerCase() !== 'k') return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    };
    addEventListener('keydown', toggle);
    return () => {
      removeEventListener('keydown', toggle);
    };
  }, []);
  return (
    <>
      <Button
        aria-label="Search"
        aria-keyshortcuts="Control+K"
        className="text-muted!"
        onClick={() => {
          setOpen(true);
        }}
      >
        <Search size={13} className="xl:hidden" />
        <span className="max-xl:hidden">Search or run…</span> Ctrl K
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
