import { create } from 'zustand';
import { cataloguePath, languageNamed, type Catalogue } from '@/lib/i18n/catalogue';
import { currentLanguage, setTranslator } from '@/lib/i18n/text';
import type { Translator } from '@/lib/i18n/translator';
import { UNREACHABLE, useBridge } from './bridge';
import { showNotice } from './notices';

const CHOICE_KEY = 'mcp-inspect.language';
/** The launch whose `--lang` was applied last. A choice from the menu then outlasts a reload. */
const LAUNCH_KEY = 'mcp-inspect.language-launch';

/** next.config.js lists the catalogues. */
export const LANGUAGES = ['en', ...(process.env.TRANSLATED_LANGUAGES?.split(',') ?? [])];

const languageStore = create<{ shown?: string; offered?: string }>(() => ({}));

let wanted: string | undefined;

/**
 * Undefined until the first catalogue has loaded, so that no English flashes before it. A page's root
 * uses this, so a change renders every text again, and every component keeps its state.
 */
export function useLanguage(): string | undefined {
  return languageStore(({ shown }) => shown);
}

export function useOfferedLanguage(): string | undefined {
  return languageStore(({ offered }) => offered);
}

/** Applies the remembered language, and then follows `--lang` and the other tabs. */
export function followLanguage(): () => void {
  void show(localStorage.getItem(CHOICE_KEY));
  const onStorage = ({ key, newValue }: StorageEvent): void => {
    if (key === CHOICE_KEY) void show(newValue);
  };
  addEventListener('storage', onStorage);
  const unsubscribe = useBridge.subscribe(({ link, launchLanguage }, previous) => {
    if (!launchLanguage || launchLanguage === previous.launchLanguage) return;
    if (localStorage.getItem(LAUNCH_KEY) === launchLanguage.launch) return;
    localStorage.setItem(LAUNCH_KEY, launchLanguage.launch);
    if (link === 'opening') languageStore.setState({ shown: undefined });
    chooseLanguage(launchLanguage.language);
  });
  return () => {
    removeEventListener('storage', onStorage);
    unsubscribe();
  };
}

export function chooseLanguage(language: string): void {
  localStorage.setItem(CHOICE_KEY, language);
  dismissOffer();
  void show(language);
}

/** Offers the browser's own language, unless it was offered or a language was chosen before. */
export function offerBrowserLanguage(): void {
  const offered = languageNamed(navigator.language, LANGUAGES) ?? 'en';
  if (offered === 'en' || localStorage.getItem(CHOICE_KEY) !== null) return;
  localStorage.setItem(CHOICE_KEY, 'en');
  languageStore.setState({ offered });
}

export function dismissOffer(): void {
  languageStore.setState({ offered: undefined });
}

/** A language's name for itself, such as 中文. */
export function ownNameOf(language: string): string {
  return new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
}

/** A value for `lang`, such as `zh-Hans-CN`. The script decides the shapes of Chinese characters. */
export function fullTagOf(language: string): string {
  // The first use of `Intl` is slow enough to delay the first screen.
  return language === 'en' ? language : new Intl.Locale(language).maximize().baseName;
}

async function show(asked: string | null): Promise<void> {
  const language = (wanted = languageNamed(asked ?? 'en', LANGUAGES) ?? 'en');
  try {
    const translator = language === 'en' ? undefined : await loadTranslator(language);
    if (wanted !== language) return;
    setTranslator(translator);
    document.documentElement.lang = fullTagOf(language);
  } catch {
    showNotice(UNREACHABLE);
  }
  languageStore.setState({ shown: currentLanguage() });
}

async function loadTranslator(language: string): Promise<Translator> {
  const [{ Translator }, response] = await Promise.all([
    import('@/lib/i18n/translator'),
    fetch(`/${cataloguePath(language)}`),
  ]);
  return new Translator((await response.json()) as Catalogue);
}
