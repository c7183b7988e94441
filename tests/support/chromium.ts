import which from 'which';

const NAMES = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'chrome',
  'chromium-headless-shell',
];

/** From CHROMIUM_PATH, else from PATH. Undefined means Playwright's own. */
export function findChromium(names = NAMES) {
  return (
    process.env.CHROMIUM_PATH ||
    names.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ||
    undefined
  );
}

/** For tests. The headless shell takes about a third less processor time than the whole browser. */
export const findQuickestChromium = () => findChromium(['chromium-headless-shell', ...NAMES]);
