import * as Menu from '@radix-ui/react-dropdown-menu';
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
import { MENU, MENU_ITEM } from '@/components/ui/menu-styles';
import { t } from '@/lib/i18n/text';

export function LanguageMenu(): ReactElement {
  const language = useLanguage();
  return (
    <Menu.Root modal={false}>
      <Menu.Trigger asChild>
        <Button aria-label={t`Language`} title={t`Language`}>
          <Languages size={14} />
        </Button>
      </Menu.Trigger>
      <Menu.Content align="end" sideOffset={4} className={MENU}>
        <LanguageChoices current={language} />
      </Menu.Content>
    </Menu.Root>
  );
}

/** Rendered only while the menu is open, because the first use of `Intl` is slow. */
function LanguageChoices({ current }: { current: string | undefined }): ReactElement {
  return (
    <Menu.RadioGroup value={current} onValueChange={chooseLanguage}>
      {LANGUAGES.map((language) => (
        <Menu.RadioItem
          key={language}
          value={language}
          lang={fullTagOf(language)}
          className={MENU_ITEM}
        >
          {ownNameOf(language)}
        </Menu.RadioItem>
      ))}
    </Menu.RadioGroup>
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
