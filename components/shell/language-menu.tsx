import { Languages } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import {
  chooseLanguage,
  dismissOffer,
  fullTagOf,
  LANGUAGES,
  offerBrowserLanguage,
  ownNameOf,
  useLanguage,
  useOfferedLanguage,
} from '@/components/state/language';
import { Button } from '@/components/ui/button';
import { Menu, MenuChoice, MenuChoices } from '@/components/ui/menu';
import { t } from '@/lib/i18n/text';

export function LanguageMenu(): ReactElement {
  const language = useLanguage();
  return (
    <Menu
      align="end"
      trigger={
        <Button aria-label={t`Language`} title={t`Language`}>
          <Languages size={14} />
        </Button>
      }
    >
      <LanguageChoices current={language} />
    </Menu>
  );
}

/** Rendered only while the menu is open, because the first use of `Intl` is slow. */
function LanguageChoices({ current }: { current: string | undefined }): ReactElement {
  return (
    <MenuChoices value={current} onValueChange={chooseLanguage}>
      {LANGUAGES.map((language) => (
        <MenuChoice key={language} value={language} lang={fullTagOf(language)}>
          {ownNameOf(language)}
        </MenuChoice>
      ))}
    </MenuChoices>
  );
}

export function LanguageOffer(): ReactElement | null {
  const offered = useOfferedLanguage();
  useEffect(offerBrowserLanguage, []);
  if (offered === undefined) return null;
  return (
    <aside
      aria-label={t`Language offer`}
      className="flex shrink-0 items-center gap-x-3 border-b bg-chip px-3 py-1"
    >
      <p>{t`This page is also in your language.`}</p>
      <Button look="primary" lang={fullTagOf(offered)} onClick={chooseLanguage.bind(null, offered)}>
        {ownNameOf(offered)}
      </Button>
      <Button look="quiet" onClick={dismissOffer}>{t`Keep English`}</Button>
    </aside>
  );
}
