import { Search } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { showNotice } from '@/components/state/notices';
import { Button } from '@/components/ui/button';
import { useCommandKeyLabel, useShortcut } from '@/components/ui/shortcuts';
import { t } from '@/lib/i18n/text';
import type { PaletteScope } from './palette-commands';
import type { Palette } from './palette';

export function PaletteButton(scope: PaletteScope): ReactElement {
  const [isOpen, setOpen] = useState(false);
  // The palette loads after the first screen, but before it is opened, so that no keystroke is lost.
  const [loaded, setLoaded] = useState<{ Palette: typeof Palette }>();
  useEffect(() => {
    import('./palette').then(setLoaded, showNotice);
  }, []);
  const commandKey = useCommandKeyLabel();
  useShortcut('k', () => {
    setOpen(!isOpen);
  });
  return (
    <>
      <Button
        aria-label={t`Search`}
        aria-keyshortcuts="Control+K Meta+K"
        className="text-muted!"
        onClick={() => {
          setOpen(true);
        }}
      >
        <Search size={13} className="xl:hidden" />
        <span className="max-xl:hidden">{t`Search or run…`}</span>{' '}
        <span className="narrow:hidden">{commandKey} K</span>
      </Button>
      {isOpen && loaded && (
        <loaded.Palette
          {...scope}
          onClose={() => {
            setOpen(false);
          }}
        />
      )}
    </>
  );
}
