import { startCli } from '../support/cli';
import { expect, faulty, test } from './fixtures';

for (const [title, isDropped] of [
  ['the page takes over the socket that opened before its scripts loaded', false],
  ['the page opens another socket if that one has closed meanwhile', true],
] as const)
  test(title, { tag: '@extended' }, async ({ page, defer }) => {
    const { link } = await startCli(['--port', '0', ...faulty('healthy')], defer);
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route('**/*.js', (route) => released.then(() => route.continue()));
    defer(() => page.unrouteAll({ behavior: 'ignoreErrors' }));
    let sockets = 0;
    page.on('websocket', () => sockets++);

    await page.goto(link, { waitUntil: 'commit' });
    await expect.poll(() => page.evaluate('window.earlySocket?.received.length ?? 0')).not.toBe(0);
    if (isDropped) await page.evaluate('earlySocket.socket.close()');
    release();
    await expect(page.getByRole('option', { name: /^go\b/ })).toBeVisible();
    expect(sockets).toBe(isDropped ? 2 : 1);
  });
