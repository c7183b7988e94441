import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome'];

/** From CHROMIUM_PATH, else from PATH. Undefined means Playwright's own. */
export function findChromium() {
  return (
    process.env.CHROMIUM_PATH ||
    NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean) ||
    undefined
  );
}
