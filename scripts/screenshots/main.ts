// Takes the README's pictures from the built program. Name languages to take only those: `-- en`.
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import { cleaningUp } from '@/bench/measure';
import { findChromium } from '@/tests/support/chromium';
import { ROOT } from '@/tests/support/paths';
import { translatedLanguages } from '../i18n/catalogues';
import { SCENES } from './scenes';

const VIEWPORT = { width: 1366, height: 768 };
const named = process.argv.slice(2);
const languages = named.length > 0 ? named : ['en', ...translatedLanguages()];

// Grey edges on text keep the files small, and stay sharp when a picture is scaled.
const browser = await chromium.launch({
  executablePath: findChromium(),
  args: ['--disable-lcd-text'],
});
try {
  for (const language of languages)
    for (const [name, setScene] of Object.entries(SCENES))
      await cleaningUp(async (defer) => {
        const page = await browser.newPage({ viewport: VIEWPORT, reducedMotion: 'reduce' });
        defer(() => page.close());
        await setScene({ page, defer, language });
        // A scene is set up in English, so that it needs no translated names.
        if (language !== 'en') {
          await page.getByRole('button', { name: 'Language' }).click();
          await page.locator(`[role=menuitemradio][lang|=${language}]`).click();
          await page.locator(`html[lang|=${language}]`).waitFor();
        }
        await page.mouse.move(0, 0);
        await page.waitForTimeout(1500);
        const path = join('docs', 'images', `${name}.${language}.png`);
        await page.screenshot({ path: join(ROOT, path) });
        console.log(path);
      });
} finally {
  await browser.close();
}
