import { create } from 'zustand';
import { cataloguePath, languageNamed, type Catalogue } from '@/lib/i18n/catalogue';
import { setTranslator } from '@/lib/i18n/text';
import type { Translator } from '@/lib/i18n/translator';
import { UNREACHABLE, useBridge } from './bridge';
import { showNotice } from './notices';

const CHOICE_KEY = 'mcp-inspect.language';
/** The launch whose `--lang` was applied last. A choice from the menu then outlasts a reload. */
const LAUNCH_KEY = 'mcp-inspect.language-launch';

/** next.config.js lists the catalogues. */
export const LANGUAGES = ['en', ...(process.env.TRANSLATED_LANGUAGES?.split(',') ?? [])];

interface LanguageState {
  /** Undefined until the first catalogue has loaded, so that no English flashes before it. */
  language: string | undefined;
  /** The browser's own language, on the first visit. */
  offered?: string;
}

export const useLanguage = create<LanguageState>(() => ({ language: undefined }));

let wanted: string | undefined;

/** Applies the remembered language, and then follows `--lang` and the other tabs. */
export function followLanguage(): () => void {
  const remembered = localStorage.getItem(CHOICE_KEY);
  if (remembered === null) offerBrowserLanguage();
  void show(remembered ?? 'en');
  const onStorage = ({ key, newValue }: StorageEvent): void => {
    if (key === CHOICE_KEY) void show(newValue ?? 'en');
  };
  addEventListener('storage', onStorage);
  const unsubscribe = useBridge.subscribe(({ launchLanguage }) => {
    if (!launchLanguage || localStorage.getItem(LAUNCH_KEY) === launchLanguage.launch) return;
    localStorage.setItem(LAUNCH_KEY, launchLanguage.launch);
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

export function dismissOffer(): void {
  useLanguage.setState({ offered: undefined });
}

/** A language's name for itself, such as 中文. */
export function ownNameOf(language: string): string {
  return new Intl.DisplayNames(language, { type: 'language' }).of(language) ?? language;
}

function offerBrowserLanguage(): void {
  const offered = languageNamed(navigator.language, LANGUAGES);
  if (offered === undefined || offered === 'en') return;
  localStorage.setItem(CHOICE_KEY, 'en');
  useLanguage.setState({ offered });
}

async function show(asked: string): Promise<void> {
  const language = (wanted = languageNamed(asked, LANGUAGES) ?? 'en');
  try {
    const translator = language === 'en' ? undefined : await loadTranslator(language);
    if (wanted !== language) return;
    setTranslator(translator);
    document.documentElement.lang = language;
    useLanguage.setState({ language });
  } catch {
    showNotice(UNREACHABLE);
    useLanguage.setState(({ language: current = 'en' }) => ({ language: current }));
  }
}

async function loadTranslator(language: string): Promise<Translator> {
  const [{ Translator }, response] = await Promise.all([
    import('@/lib/i18n/translator'),
    fetch(`/${cataloguePath(language)}`),
  ]);
  return new Translator((await response.json()) as Catalogue);
}
